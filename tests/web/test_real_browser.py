"""The access checks against the headers that Chromium really sends."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from testbed.servers import NAME
from testbed.waiting import PATIENCE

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


pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        arguments = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server"]
        with playwright.chromium.launch(executable_path=chromium, args=arguments) as browser:
            yield browser


@pytest.fixture
def page(browser):
    with browser.new_context(ignore_https_errors=True) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()


def me(page):
    """What the table takes this window for."""
    return page.evaluate("fetch('/api/me').then((answer) => answer.json())")


@pytest.fixture
def other_port(tmp_path_factory):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path_factory.mktemp("other site"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        yield other.server_port
        other.shutdown()


def test_a_typed_code_lets_a_browser_in_but_not_another_sites_page_in_it(site, host, page, other_port):
    page.goto(f"http://{NAME}:{site.port}/")
    page.get_by_role("link", name="I am the host").click()
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("Or type a code").fill(site.codes.host.upper())
    with page.expect_navigation(url=f"https://{NAME}:{site.https_port}/"):
        page.get_by_role("button").click()
    assert me(page)["role"] == "host"

    # The same name on another port is the hardest case, since the browser sends it our cookie.
    for name, table in {
        NAME: f"https://{NAME}:{site.https_port}",
        "127.0.0.1": f"http://127.0.0.1:{site.port}",
    }.items():
        page.goto(f"http://{name}:{other_port}/")
        assert page.evaluate(OTHER_SITES_ATTEMPTS, table) == [False] * 4
    assert host.get("/api/state").ok["mode"] is None


@pytest.mark.parametrize("name", [NAME, "localhost"])
def test_a_television_in_the_hosts_browser_is_a_guest_beside_the_host_even_after_a_reset(site, host, page, name):
    host.start()
    page.goto(site.url("host") if name == NAME else f"http://localhost:{site.port}/")
    if name == NAME:
        page.get_by_role("button", name="Continue").click()
        page.wait_for_url(f"https://{NAME}:{site.https_port}/")
    television = page.context.new_page()
    television.goto(f"{page.url}?code={site.codes.guest}")
    television.get_by_role("button", name="Just watch").click()
    assert [me(window)["role"] for window in (page, television)] == ["host", "guest"]
    assert host.post("/api/access/reset", {"role": "guest"}).ok
    for window in (television, page):
        window.reload()
    assert [me(window)["role"] for window in (page, television)] == ["host", "guest"]


def test_the_hosts_link_sends_its_code_only_once_past_the_browsers_warning(site, browser):
    with browser.new_context() as context:
        page, plain = context.new_page(), []
        page.on("request", lambda sent: sent.url.startswith("http:") and plain.append(f"{sent.url} {sent.headers}"))
        page.goto(site.url("host"))
        page.get_by_role("button", name="Continue").click()
        page.click("#details-button")
        page.click("#proceed-link")
        page.wait_for_url(f"https://{NAME}:{site.https_port}/")
        assert me(page)["role"] == "host"
        assert page.goto(f"http://{NAME}:{site.port}/api/me").json()["code"] == "needs_code"
    assert len(plain) == 2 and site.codes.host not in str(plain)


def test_a_card_printed_by_the_first_release_still_leads_in(site, page):
    assert page.goto(f"http://{NAME}:{site.port}/?code={site.codes.host}").status == 403
    page.get_by_role("button", name="Continue").click()
    page.wait_for_url(f"https://{NAME}:{site.https_port}/")
    assert me(page)["role"] == "host"


def test_a_watching_window_on_the_tables_own_machine_does_not_come_back_as_a_host(site, host, page):
    host.start()
    page.goto(f"http://localhost:{site.port}/?code={site.codes.guest}")
    page.get_by_role("button", name="Just watch").click()
    assert host.post("/api/access/reset", {"role": "guest"}).ok
    page.get_by_text("has been reset").wait_for()

    own = page.context.new_page()
    own.goto(f"http://localhost:{site.port}/")
    page.reload()
    assert [me(window)["role"] for window in (own, page)] == ["host", "guest"]


def test_a_phone_that_loses_the_answer_to_picking_a_seat_plays_from_it(site, host, page):
    def lose_the_answer(route):
        # Sent apart from the browser, which must not see the answer's cookies either.
        cookies = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in page.context.cookies())
        site.stranger().post("/api/seat", route.request.post_data, Cookie=cookies)
        host.post("/api/seat/allow", {"seat": "Ana"})
        route.abort()

    host.start()
    host.play("4H")
    page.goto(site.url("guest"))
    page.route("**/api/seat", lose_the_answer)
    page.get_by_role("button", name="Ana").click()
    page.get_by_role("button", name="Higher").click()
    assert host.stream().state(lambda state: state["call"])["call"]["call"] == "higher"
