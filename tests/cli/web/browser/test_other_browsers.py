"""A short pass in Safari's engine and in Firefox. Each driver is named, so none is downloaded."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from tests.cli.web.serving import HOME, serving

pytestmark = [
    pytest.mark.browser,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own doing.
]


def installed(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@contextmanager
def display():
    command = [
        installed("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x1024x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    # WebKit has no setting that maps a name, so it is given a hosts file of its own.
    wrapper = next(Path("/usr/lib").glob("*/libnss_wrapper.so"), None)
    if wrapper is None:
        pytest.skip("libnss-wrapper is not installed")
    (folder / "hosts").write_text(f"127.0.0.1 {HOME} localhost\n")
    with display() as screen:
        environment = os.environ | {
            "DISPLAY": screen,
            "HOME": str(folder),
            "LD_PRELOAD": str(wrapper),
            "NSS_WRAPPER_HOSTS": str(folder / "hosts"),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "no_proxy": f"{HOME},localhost,127.0.0.1",
        }
        service = webdriver.WebKitGTKService(installed("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(
        installed("geckodriver"), env=os.environ | {"HOME": str(folder)}
    )
    with webdriver.Firefox(options, service) as driver:
        yield driver


class Device:
    def __init__(self, driver):
        self.driver = driver
        self._wait = WebDriverWait(driver, 60, 0.1, ignored_exceptions=[WebDriverException])

    def tap(self, selector, words=""):
        def tapped(driver):
            if (
                driver.find_elements(By.CSS_SELECTOR, "[data-settling]")
                or driver.execute_script("return document.readyState") != "complete"
            ):
                return False
            for it in driver.find_elements(By.CSS_SELECTOR, selector):
                if words in it.text:
                    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", it)
                    it.click()
                    return True
            return False

        self._wait.until(tapped, f"{selector} {words} cannot be tapped")

    def sees(self, selector, words):
        self._wait.until(
            lambda it: (
                words in it.find_element(By.CSS_SELECTOR, selector).get_property("innerText")
            ),
            f"{selector} never says {words}",
        )

    def type(self, selector, *keys):
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(*keys)


@pytest.mark.parametrize("browser", [webkit, firefox])
def test_a_child_plays_and_a_gamemaster_settles(game, browser, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with serving(game.location) as api, browser(tmp_path) as driver:
        url, device = api.url.replace("127.0.0.1", HOME), Device(driver)
        driver.command_executor.client_config.timeout = 90  # It would wait for ever.
        driver.get(url)
        device.sees("h1", "Who are you?")
        assert driver.execute_script("return isSecureContext") is False

        driver.get(f"{url}/enter#{api.admit('Mia').token}")
        device.tap("#act-mine")
        device.tap(".picker [value=money]")
        device.tap("[data-item=money] [data-amount='20']")
        device.sees(".quote", "Zed mined 20 money.")
        device.tap(".go button")
        device.sees("#latest", "Waiting for the gamemaster")
        api.answer("accept", api.get("/api/requests").json()[0])
        device.sees("#card .coins", "220")
        api.admit("Dad").ask("lend Bo Zed 100")
        device.sees("#offers", "Paying it all back today takes 110.")
        device.tap("#offers button", "Yes")
        device.sees("#loans", "Zed owes Bo 110")
        assert driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")

        device.tap("#games a", "Puzzle")
        device.tap("button.tile", "First Steps")
        device.tap(".tray button")
        device.type(".stage .viewport", Keys.RIGHT, Keys.RIGHT, Keys.ENTER, *[Keys.RIGHT] * 5)
        device.sees(".ending", "Solved with 1 block!")
        box = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        board, runner = (driver.execute_script(box, f".stage .{it}") for it in ("board", "runner"))
        assert runner["width"] > 43.9
        assert runner["right"] == pytest.approx(board["right"], abs=2)

        driver.get(f"{url}/enter#{api.token}")
        device.tap(".suggestions button", "convert")
        device.type("[name=line]", "Zed 50", Keys.ENTER)
        device.sees("#recent", "90 points")
        device.tap("a.button", "Settle day 1")
        device.tap("#settle button", "Preview")
        device.tap("#settle button", "Record this")
        device.sees("h1", "Day 1 is settled")
        driver.get(f"{url}/table")
        device.sees("#standings li", "Mia")
        name = driver.find_element(By.CSS_SELECTOR, ".bar bdi").rect
        assert min(name["width"], name["height"]) > 20
    assert game.owns("Zed")["money"] == 269
