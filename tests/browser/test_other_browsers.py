"""The main flows in WebKit, which an iPad has, and in Firefox. Playwright drives only its own builds of those."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.layout import FIND
from tests.browser.screens import PATIENCE_MS, TAP_CLOCK, post

pytestmark = pytest.mark.slow
GECKODRIVER = shutil.which("geckodriver", path=f"{Path(__file__).parents[2] / '.gecko/bin'}:{os.environ['PATH']}")
# A card is narrow while it turns over, and these browsers can't be told to reduce motion.
AT_REST = f"""const moving = document.getAnimations().some((one) => one.effect.getComputedTiming().endTime < Infinity);
    return moving ? null : [({FIND})('.screen')];"""


def firefox(_):
    if not (GECKODRIVER and (program := shutil.which("firefox-esr") or shutil.which("firefox"))):
        pytest.skip("needs Firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER))


def webkit(stack):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("needs Debian's webkit2gtk-driver and xvfb")
    screen = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24"], stdout=subprocess.PIPE)
    stack.enter_context(screen)
    stack.callback(screen.terminate)
    display = {"DISPLAY": f":{int(screen.stdout.readline())}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | display)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(params=[firefox, webkit])
def driver(request, monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    with ExitStack() as stack:
        yield stack.enter_context(request.param(stack))


class Window:
    def __init__(self, driver, url, size):
        self._driver = driver
        driver.switch_to.new_window("window")
        self._handle = driver.current_window_handle
        driver.set_window_size(*size)
        driver.get(url)
        driver.execute_script(TAP_CLOCK)

    def _until(self, done, why):
        self._driver.switch_to.window(self._handle)
        wait = WebDriverWait(self._driver, PATIENCE_MS / 1000, 0.05, [StaleElementReferenceException])
        return wait.until(done, why)

    def tap(self, *names):
        for name in names:
            path = (
                f"//button[not(ancestor::*[@inert])][starts-with(normalize-space(), '{name}') or @aria-label='{name}']"
            )
            self._until(lambda driver, path=path: driver.find_element(By.XPATH, path).click() or True, name)

    def type(self, label, words):
        self._until(lambda driver: driver.find_element(By.CSS_SELECTOR, f"[aria-label='{label}']"), label).send_keys(
            words
        )

    def shows(self, selector, words):
        def shown(driver):
            return words in driver.find_element(By.CSS_SELECTOR, selector).get_property("textContent")

        self._until(shown, words)
        (misplaced,) = self._until(lambda driver: driver.execute_script(AT_REST), "the screen's coming to rest")
        assert misplaced == []


def test_a_guest_joins_and_plays_beside_the_host_and_the_television(site, table, driver):
    address = f"http://localhost:{site.port}"
    host = Window(driver, address, (1180, 900))
    phone = Window(driver, f"{address}/?code={site.codes.guest}", (520, 900))
    tv = Window(driver, f"{address}/tv", (1380, 860))
    phone.type("Your name", "Ana")
    phone.tap("Join")
    tv.shows(".waiting", "Ana")
    host.tap("New game")
    host.type("Player 2", "Ben")
    host.tap("Start the game", "Enter card", "7")
    phone.shows(".turn", "Your turn")
    phone.tap("Higher")
    host.shows(".turn", "Called higher")
    post(table, "2C")
    tv.shows(".verdict", "Ana said higher. 7♠ → 2♣. Drink 1")
    phone.shows(".predict .figure", "You owe1")
    phone.tap("Lower")
    tv.shows(".backers", "1 has predicted the next card")
    host.tap("Change to Lower", "Menu", "End the game")
    host.shows(".panel", "The scores stand")
    host.tap("End the game")
    tv.shows(".podium", "Ana")
    assert table.state()["winners"] == ["Ana", "Ben"]
