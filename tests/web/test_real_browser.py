"""The access checks against the headers that Chromium really sends."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.web.servers import NAME

OTHER_SITES_ATTEMPTS = """async (table) => {
  const worked = (promise) => promise.then(() => true, () => false);
  const loads = (source, good) => new Promise((resolve) => {
    source.addEventListener(good, () => resolve(true));
    source.addEventListener("error", () => resolve(false));
  });
  const body = JSON.stringify({ mode: "party", players: ["Eve", "Mal"] });
  const quietly = { credentials: "include", referrerPolicy: "no-referrer" };
  const image = Object.assign(new Image(), { referrerPolicy: "no-referrer", src: `${table}/api/access/host.svg` });
  return Promise.all([
    loads(image, "load"),
    loads(new EventSource(`${table}/api/events`, { withCredentials: true }), "message"),
    worked(fetch(`${table}/api/state`, quietly)),
    worked(fetch(`${table}/api/game`, { ...quietly, method: "POST", mode: "no-cors", body })),
  ]);
}"""


@pytest.fixture
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        arguments = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1"]
        with playwright.chromium.launch(executable_path=chromium, args=arguments) as browser:
            yield browser.new_page()


@pytest.fixture
def other_port(tmp_path_factory):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path_factory.mktemp("other site"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        yield other.server_port
        other.shutdown()


def test_a_typed_code_lets_a_browser_in_but_not_another_sites_page_in_it(site, host, page, other_port):
    page.goto(f"http://{NAME}:{site.port}/")
    page.get_by_label("Or type a code").fill(site.codes.host.upper())
    with page.expect_navigation(url=f"http://{NAME}:{site.port}/"):
        page.get_by_role("button").click()
    assert page.goto(f"http://{NAME}:{site.port}/api/me").json()["role"] == "host"

    # The same name on another port is the hardest case, since the browser sends it our cookie.
    for name in (NAME, "127.0.0.1"):
        page.goto(f"http://{name}:{other_port}/")
        assert page.evaluate(OTHER_SITES_ATTEMPTS, f"http://{name}:{site.port}") == [False] * 4
    assert host.get("/api/state").ok["mode"] is None
