"""All that a stranger's browser sees: a place to type a code, and the way from http to https."""

from __future__ import annotations

import base64
import hashlib

from flask import Response, request
from markupsafe import Markup

STYLE = """
body { margin: 0; min-height: 100vh; display: grid; place-items: center; background: #07301f; color: #f6efdc;
       font: 1.1rem/1.4 system-ui, sans-serif; text-align: center }
main { max-width: 26rem; margin: 1rem; padding: .5rem 1.3rem 1.5rem; border: 4px double #d9b65c }
h1 { font-weight: 400; font-size: 1.5rem; letter-spacing: .12em; text-transform: uppercase }
h1, a, dt { color: #d9b65c }
dl { text-align: left }
dd { margin: 0 0 .6rem }
input, button { box-sizing: border-box; width: 100%; margin-top: .7rem; padding: .8rem; border: 0; font: inherit;
                text-align: center }
button { background: #d9b65c; color: #07301f; font-weight: 700 }
"""
# A browser never sends a link's fragment, so the code first travels with the form, over https.
SCRIPT = 'document.forms[0].code.value = new URLSearchParams(location.hash.slice(1) || location.search).get("code")'
PAGE = Markup("""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Higher or Lower</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<main>
<h1>Higher or Lower</h1>
<p>{sentence}</p>
{content}
</main>
</html>
""")
SIGN_IN = Markup("""<form action="/">
<label>Or type {which} code
<input name="code" required autocomplete="off" autocapitalize="none" spellcheck="false"></label>
<button>Join the table</button>
</form>""")
HOSTS_WAY = Markup('<p><a href="/host">I am the host</a></p>')
TO_HTTPS = Markup("""<p>The first time, your browser may warn that it is “not private”, because the table makes its own
certificate. To get past the warning, tap:</p>
<dl>
<dt>Safari<dd><b>Show Details</b>, <b>visit this website</b>, then <b>Visit Website</b>
<dt>Chrome<dd><b>Advanced</b>, then <b>Proceed</b>
<dt>Firefox<dd><b>Advanced</b>, then <b>Accept the Risk</b>
</dl>
<form action="{url}"><input type="hidden" name="code"><button>Continue</button></form>
<script>{script}</script>""")
STYLE_HASH, SCRIPT_HASH = (
    base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in (STYLE, SCRIPT)
)
POLICY = (
    f"default-src 'none'; style-src 'sha256-{STYLE_HASH}'; script-src 'sha256-{SCRIPT_HASH}'; img-src data:; "
    "form-action 'self' https:; base-uri 'none'; frame-ancestors 'none'"
)


def sign_in_page(sentence: str) -> Response:
    """Over http, only the guests' code is asked for."""
    form = SIGN_IN.format(which="a") if request.is_secure else SIGN_IN.format(which="the guests’") + HOSTS_WAY
    return _page(sentence, form)


def to_https_page(url: str, sentence: str = "The next page is encrypted.") -> Response:
    return _page(sentence, TO_HTTPS.format(url=url, script=Markup(SCRIPT)))


def _page(sentence: str, content: Markup) -> Response:
    page = PAGE.format(style=Markup(STYLE), sentence=sentence, content=content)
    return Response(page, headers={"Content-Security-Policy": POLICY})
