"""One way to drive Chromium, Firefox and WebKit, for the main paths that must work in all three.

Chromium is driven by Playwright, Firefox by its own Marionette protocol, and WebKitGTK by
WebKitWebDriver under Xvfb. Clicks and keys are real input events in each.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from browser_session import DESKTOP, chromium, missing

ENGINES = ("chromium", "firefox", "webkit")
_PATIENCE = 60
_LOOPBACK = "127.0.0.1"
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_ENTER = "\ue007"
# WebDriver has no access to a page's errors or downloads, so the page keeps them for it.
_RECORDER = """<script>
window.recorded = { errors: [], files: [] };
addEventListener("error", (event) => recorded.errors.push(event.message));
addEventListener("unhandledrejection", (event) => recorded.errors.push(`${event.reason}`));
addEventListener("securitypolicyviolation", (event) => recorded.errors.push(event.blockedURI));
{
  const blobs = new Map();
  const addressOf = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    const address = addressOf(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = async function () {
    recorded.files.push([this.download, await blobs.get(this.href).text()]);
  };
}
</script>"""


def eventually(probe):
    """What `probe` returns once that is true."""
    deadline = time.monotonic() + _PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, "The browser never got there."
        time.sleep(0.05)
    return found


class _Covered(Exception):
    """A click was not made, because another element lay over its target."""


def _raise_for(error):
    raise (_Covered if error["error"] == "element click intercepted" else AssertionError)(error)


class Tab:
    """A page in any of the browsers. Elements are named by CSS selectors."""

    def __init__(self, engine, folder):
        self._engine, self._folder, self._address = engine, folder, None

    def open(self, path):
        """Open a copy of the file, with the recorder in front of its own script."""
        copy = self._folder / Path(path).name
        page = Path(path).read_text(encoding="utf-8")
        copy.write_text(page.replace("</head>", f"{_RECORDER}</head>", 1), encoding="utf-8")
        self.check()
        self._address = copy.as_uri()
        self._engine.visit(self._address)

    def reload(self):
        self.check()
        self._engine.reload()

    def reopen(self):
        """Close the tab and open the file in a new one, which has only what the page stored."""
        self.check()
        self._engine.replace_tab()
        self._engine.visit(self._address)

    def run(self, expression):
        return self._engine.run(expression)

    def click(self, selector):
        self._when_uncovered(self._engine.click, selector)

    def type(self, selector, text):
        """Add to what the box holds. A newline is the Enter key."""
        self._engine.type(self._centered(selector), text)

    def confirm(self, selector):
        """Click, and say OK to the question that this brings up."""
        self._when_uncovered(self._engine.confirm, selector)

    def text(self, selector):
        return self.run(f"{_find(selector)}.innerText")

    def value(self, selector):
        return self.run(f"{_find(selector)}.value")

    def is_visible(self, selector):
        return self.run(f"Boolean({_find(selector)}?.getClientRects().length)")

    def download(self, selector):
        """Click, and return the file that the page offers."""
        self.click(selector)
        name, text = eventually(lambda: self.run("recorded.files.shift()"))
        (self._folder / name).write_text(text, encoding="utf-8")
        return self._folder / name

    def check(self):
        """The page must have raised no error and asked for nothing from a network."""
        assert not self._address or self.run("recorded.errors") == []

    def _when_uncovered(self, click, selector):
        """Firefox may scroll back to the caret after the target was centered, and so cover it."""

        def has_clicked():
            with suppress(_Covered):
                click(self._centered(selector))
                return True

        eventually(has_clicked)

    def _centered(self, selector):
        """WebDriver scrolls a target only as far as the edge, where a fixed bar may cover it."""
        eventually(lambda: self.is_visible(selector))
        self.run(f"{_find(selector)}.scrollIntoView({{ block: 'center' }})")
        return selector


def _find(selector):
    return f"document.querySelector({json.dumps(selector)})"


@contextmanager
def tab_in(engine, folder, *, storage=True):
    """A tab in a fresh profile. Without `storage`, the browser's own setting forbids it."""
    start = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}[engine]
    folder = Path(folder) / engine
    folder.mkdir()
    with ExitStack() as cleanup:
        tab = Tab(start(cleanup, folder, storage), folder)
        yield tab
        tab.check()


class _Playwright:
    def __init__(self, context):
        self.page = context.new_page()

    def visit(self, address):
        self.page.goto(address)

    def reload(self):
        self.page.reload()

    def replace_tab(self):
        old, self.page = self.page, self.page.context.new_page()
        old.close()

    def run(self, expression):
        return self.page.evaluate(expression)

    def click(self, selector):
        self.page.click(selector)

    def type(self, selector, text):
        self.page.press(selector, "End")
        self.page.keyboard.type(text)

    def confirm(self, selector):
        self.page.once("dialog", lambda question: question.accept())
        self.click(selector)


class _WebDriver:
    """`send(command, **parameters)` takes Marionette's names for the WebDriver commands."""

    def __init__(self, send):
        self.send = send

    def visit(self, address):
        self.send("Navigate", url=address)

    def reload(self):
        self.send("Refresh")

    def replace_tab(self):
        handle = self.send("NewWindow", type="tab")["handle"]
        self.send("CloseWindow")
        self.send("SwitchToWindow", handle=handle)

    def run(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def click(self, selector):
        self.send("ElementClick", id=self._element(selector))

    def type(self, selector, text):
        self.send("ElementSendKeys", id=self._element(selector), text=text.replace("\n", _ENTER))

    def confirm(self, selector):
        self.click(selector)
        self.send("AcceptAlert")

    def _element(self, selector):
        return self.send("FindElement", using="css selector", value=selector)[_ELEMENT]


def _chromium(cleanup, _, storage):
    browser = cleanup.enter_context(chromium(args=[] if storage else ["--disable-local-storage"]))
    return _Playwright(browser.new_context(viewport=DESKTOP))


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(f"No {names[0]} on PATH.")


def _start(cleanup, folder, *command):
    """Run a program in a home and a process group of its own, which ends with the test."""
    log = cleanup.enter_context((folder / "browser.log").open("wb"))
    environment = {**os.environ, "HOME": str(folder), "TMPDIR": str(folder)}
    process = subprocess.Popen(
        command, stdout=log, stderr=log, env=environment, start_new_session=True
    )
    cleanup.callback(process.wait)
    cleanup.callback(os.killpg, process.pid, signal.SIGTERM)


def _firefox(cleanup, folder, storage):
    program = _program("firefox-esr", "firefox")
    profile = folder / "profile"
    profile.mkdir()
    # Given port 0, Firefox picks a free one and writes it in the profile.
    settings = {"marionette.port": 0, "dom.storage.enabled": storage}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    _start(cleanup, folder, program, "--headless", "--marionette", "--profile", profile)
    announced = profile / "MarionetteActivePort"
    port = int(eventually(lambda: announced.exists() and announced.read_text(encoding="utf-8")))
    connection = cleanup.enter_context(socket.create_connection((_LOOPBACK, port), _PATIENCE))
    stream = cleanup.enter_context(connection.makefile("rb"))

    def receive():
        length = b""
        while (digit := stream.read(1)).isdigit():
            length += digit
        return json.loads(stream.read(int(length)))

    def send(command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        connection.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = receive()
        if error:
            _raise_for(error)
        return result.get("value", result) if isinstance(result, dict) else result

    receive()  # the greeting
    send("NewSession")
    return _WebDriver(send)


_ROUTES = {
    "Navigate": "POST /url",
    "Refresh": "POST /refresh",
    "NewWindow": "POST /window/new",
    "CloseWindow": "DELETE /window",
    "SwitchToWindow": "POST /window",
    "ExecuteScript": "POST /execute/sync",
    "FindElement": "POST /element",
    "ElementClick": "POST /element/{id}/click",
    "ElementSendKeys": "POST /element/{id}/value",
    "AcceptAlert": "POST /alert/accept",
}


def _webkit(cleanup, folder, storage):
    program, display = _program("WebKitWebDriver"), _program("xvfb-run")
    with socket.create_server((_LOOPBACK, 0)) as spare:
        port = spare.getsockname()[1]
    _start(cleanup, folder, display, "--auto-servernum", program, f"--port={port}")

    def request(method, path, body=None):
        with closing(HTTPConnection(_LOOPBACK, port, timeout=_PATIENCE)) as connection:
            connection.request(method, path, json.dumps(body) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            _raise_for(value)
        return value

    def is_listening():
        with suppress(ConnectionRefusedError):
            return request("GET", "/status")

    eventually(is_listening)
    arguments = ["--automation", f"--enable-html5-local-storage={json.dumps(storage)}"]
    wanted = {"alwaysMatch": {"webkitgtk:browserOptions": {"args": arguments}}}
    session = "/session/" + request("POST", "/session", {"capabilities": wanted})["sessionId"]
    cleanup.callback(request, "DELETE", session)

    def send(command, **parameters):
        method, path = _ROUTES[command].format_map(parameters).split()
        return request(method, session + path, parameters)

    return _WebDriver(send)
