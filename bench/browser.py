"""Drives headless Chromium through its DevTools pipe, for the HTML report's tests and benchmark."""

import base64
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

# The browser itself stays off the network, and no name resolves.
OPTIONS = """--headless --remote-debugging-pipe --disable-gpu --disable-dev-shm-usage --no-first-run
--disable-background-networking --disable-component-update --disable-sync --disable-extensions
--disable-breakpad --disable-lcd-text --no-proxy-server""".split()
OPTIONS.append("--host-resolver-rules=MAP * ~NOTFOUND")

KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36}
KEY_CODES.update(ArrowLeft=37, ArrowUp=38, ArrowRight=39, ArrowDown=40)


class Browser:
    """One tab. `problems` gathers what it logs or throws, and each request but for the page."""

    def __init__(self, width: int = 1280, height: int = 800) -> None:
        self.home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        options = [*OPTIONS, f"--user-data-dir={self.home.name}"]
        if os.geteuid() == 0:
            options.append("--no-sandbox")  # Chromium does not start as root without it.
        self.log = Path(self.home.name, "output.log")
        start = 'exec chromium "$@" 3<&0 4>&1 </dev/null >"$0" 2>&1'
        self.process = subprocess.Popen(
            ["sh", "-c", start, str(self.log), *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "HOME": self.home.name, "XDG_CACHE_HOME": self.home.name},
        )
        self.problems: list[str] = []
        self.unread = b""
        self.calls = 0
        self.address = ""
        self.loaded = False
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(width, height)

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, *_: object) -> None:
        self.session = {}
        self.send("Browser.close")
        self.process.communicate()
        self.home.cleanup()

    def send(self, method: str, **parameters: object) -> None:
        assert self.process.stdin
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            if not (more := os.read(self.process.stdout.fileno(), 1 << 20)):
                raise RuntimeError(f"Chromium ended:\n{self.log.read_text(errors='replace')}")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        method, details = message.get("method"), message.get("params")
        if method == "Page.loadEventFired":
            self.loaded = True
        elif method in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            self.problems.append(f"{method}: {details}")
        elif method == "Network.requestWillBeSent" and details["request"]["url"] != self.address:
            self.problems.append(f"request: {details['request']['url']}")
        return message

    def call(self, method: str, **parameters: object) -> Any:
        self.send(method, **parameters)
        while (message := self.receive()).get("id") != self.calls:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height}
        self.call("Emulation.setDeviceMetricsOverride", deviceScaleFactor=1, mobile=False, **size)

    def open(self, page: Path) -> None:
        self.address = page.resolve().as_uri()
        self.load("Page.navigate", url=self.address)

    def load(self, method: str = "Page.reload", **parameters: object) -> None:
        self.loaded = False
        self.call(method, **parameters)
        while not self.loaded:
            self.receive()

    def evaluate(self, script: str) -> Any:
        done = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in done:
            raise RuntimeError(f"{script}: {done['result']} after {self.problems}")
        return done["result"].get("value")

    def texts(self, selector: str) -> list[str]:
        """Of the elements that match and are not hidden."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        shown = f"{found}.filter(node => !node.closest('[hidden]'))"
        return list(self.evaluate(f"{shown}.map(node => node.textContent)"))

    def boxes(self, selector: str) -> list[dict[str, float]]:
        """Where the elements that match lie in the window."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return list(self.evaluate(f"{found}.map(node => node.getBoundingClientRect().toJSON())"))

    def click(self, selector: str, text: str = "", times: int = 1) -> None:
        """With the mouse, on the first match whose text starts so."""
        x, y = self.evaluate(
            f"""{{
            const node = [...document.querySelectorAll({json.dumps(selector)})]
                .find(each => each.textContent.startsWith({json.dumps(text)}));
            node.scrollIntoView({{block: "center"}});
            const box = node.getBoundingClientRect();
            [box.x + Math.min(box.width / 2, 150), box.y + box.height / 2]; }}"""
        )
        self.click_at(x, y, times)

    def click_at(self, x: float, y: float, times: int = 1) -> None:
        for count in range(1, times + 1):
            for kind in ("mousePressed", "mouseReleased"):
                self.call(
                    "Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=count
                )

    def press(self, *keys: str) -> None:
        for key in keys:
            text = key if len(key) == 1 else "\r" if key == "Enter" else ""
            which = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **which)
            self.call("Input.dispatchKeyEvent", type="keyUp", **which)

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
