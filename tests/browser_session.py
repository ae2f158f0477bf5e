"""Real Chromium, for tests and benchmarks.

SRM_DRILL_BROWSER names the executable; otherwise it is found on PATH, or is Playwright's own.
With none, tests skip, unless SRM_DRILL_REQUIRE_BROWSER is set: then they fail.
"""

import os
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1200, "height": 850}
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError"); }
})"""
# An expression for the givens that a reader cannot see whole without scrolling sideways.
OUT_OF_VIEW = """[...document.querySelectorAll(".statement :is(th, td, math, svg)")].filter((e) => {
    const own = e.getBoundingClientRect();
    const box = e.closest(".table, p, figure").getBoundingClientRect();
    return own.left < box.left - 1 || own.right > Math.min(box.right, innerWidth) + 1;
}).map((e) => e.textContent)"""
# The headless shell runs the tests in half the time.
_COMMANDS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def _executable(playwright):
    named = os.environ.get("SRM_DRILL_BROWSER")
    candidates = [named] if named else [*_COMMANDS, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)


def missing(reason):
    (pytest.fail if os.environ.get("SRM_DRILL_REQUIRE_BROWSER") else pytest.skip)(reason)


@contextmanager
def chromium(**options):
    with sync_playwright() as playwright:
        if not (executable := _executable(playwright)):
            missing("No Chromium was found: put it on PATH, or name it in SRM_DRILL_BROWSER.")
        with playwright.chromium.launch(executable_path=executable, **options) as browser:
            yield browser


@pytest.fixture(scope="module", name="browser")
def browser_fixture():
    """Import this into a test module to give it the `browser` fixture."""
    with chromium() as browser:
        yield browser


@contextmanager
def opened(browser, path, *, viewport=DESKTOP, before="", **options):
    """The file in a fresh profile. It must raise no error and ask for nothing but itself.

    `before` is a script to run ahead of the page's own.
    """
    faults = []
    with browser.new_context(viewport=viewport, **options) as context:
        context.set_default_timeout(15_000)
        context.add_init_script(before)
        context.on("request", lambda sent: _is_page(sent) or faults.append(sent.url))
        context.on("weberror", lambda raised: faults.append(raised.error))
        # A request that the page's own policy stops shows only here.
        context.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page = context.new_page()
        page.goto(Path(path).resolve().as_uri())
        yield page
    assert faults == []


@contextmanager
def stalling(browser):
    """As on a busy computer, the browser's main process keeps falling behind its pages."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    (pid,) = (process["id"] for process in processes if process["type"] == "browser")
    # A browser in a container numbers its processes apart, and no stranger may be paused.
    main = next((own for own in psutil.Process().children(recursive=True) if own.pid == pid), None)
    if main is None:
        missing("The browser is not among this test's own processes.")
    done = threading.Event()

    def stall():
        while not done.wait(0.002):
            main.suspend()
            time.sleep(0.02)
            main.resume()

    staller = threading.Thread(target=stall)
    staller.start()
    try:
        yield
    finally:
        done.set()
        staller.join()


def _is_page(request):
    return request.is_navigation_request() and request.url.startswith("file:")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def accessibility_faults(page):
    """What axe-core finds, as (rule, the first element that breaks it)."""
    violations = Axe().run(page).response["violations"]
    return [(violation["id"], violation["nodes"][0]["html"]) for violation in violations]


def sideways_overflow(page):
    """By how many pixels the page is wider than the screen."""
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")
