"""All that a stranger's browser sees: a place to type a code."""

from __future__ import annotations

import base64
import hashlib

from flask import Response
from markupsafe import Markup

STYLE = """
body { margin: 0; min-height: 100vh; display: grid; place-items: center; background: #07301f; color: #f6efdc;
       font: 1.2rem/1.5 system-ui, sans-serif; text-align: center }
main { max-width: 26rem; margin: 1rem; padding: 1rem 1.5rem 2rem; border: 4px double #d9b65c }
h1 { color: #d9b65c; font-weight: 400; font-size: 1.6rem; letter-spacing: .12em; text-transform: uppercase }
input, button { box-sizing: border-box; width: 100%; margin-top: .7rem; padding: .8rem; border: 0; font: inherit;
                text-align: center }
button { background: #d9b65c; color: #07301f; font-weight: 700 }
"""
PAGE = Markup("""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Higher or Lower</title>
<style>{style}</style>
<main>
<h1>Higher or Lower</h1>
<p>{sentence}</p>
<form action="/">
<label>Or type a code
<input name="code" required autocomplete="off" autocapitalize="none" spellcheck="false"></label>
<button>Join the table</button>
</form>
</main>
</html>
""")
STYLE_HASH = base64.b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()
POLICY = (
    f"default-src 'none'; style-src 'sha256-{STYLE_HASH}'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def sign_in_page(sentence: str) -> Response:
    return Response(PAGE.format(style=Markup(STYLE), sentence=sentence), headers={"Content-Security-Policy": POLICY})
