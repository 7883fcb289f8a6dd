"""Chromium, driven through the DevTools protocol over a pair of pipes."""

import base64
import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--remote-debugging-pipe",
]
KEY_CODES = {"Tab": 9, "Enter": 13, "ArrowRight": 39}


class Browser:
    def __init__(self, process):
        self.process, self.buffer, self.last_id, self.events = process, b"", 0, []
        self.session = {}
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network"):
            self.send(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.buffer:
            more = self.process.stdout.read1()
            assert more, "Chromium has stopped"
            self.buffer += more
        message, _, self.buffer = self.buffer.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def send(self, method, **params):
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != self.last_id:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def get_events(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path, width=1400, scheme="light", script=True):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=844, deviceScaleFactor=1, mobile=False)
        self.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.send("Emulation.setScriptExecutionDisabled", value=not script)
        self.events.clear()
        self.send("Page.navigate", url=Path(path).resolve().as_uri())
        while not self.get_events("Page.loadEventFired"):
            self.receive()
        self("""
            window.one = (selector) => document.querySelector(selector);
            window.each = (selector) => [...document.querySelectorAll(selector)];
            window.box = (selector) => one(selector).getBoundingClientRect().toJSON();
            window.seen = (selector) => each(selector).filter((e) => e.checkVisibility()).map((e) => e.textContent);
        """)

    def __call__(self, expression):
        result = self.send(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True, userGesture=True
        )
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def press(self, key):
        text = {"text": "\r"} if key == "Enter" else {}
        self.send("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=KEY_CODES[key], **text)
        self.send("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=KEY_CODES[key])

    def settle(self):
        """Wait until the page has handled its scroll and resize events."""
        self("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def screenshot(self):
        return Image.open(io.BytesIO(base64.b64decode(self.send("Page.captureScreenshot")["data"])))

    def printed(self, paper=(8.27, 11.69)):
        result = self.send("Page.printToPDF", paperWidth=paper[0], paperHeight=paper[1])
        Path("printed.pdf").write_bytes(base64.b64decode(result["data"]))
        return "printed.pdf"


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program or os.name != "posix":
        pytest.skip("needs Chromium")
    flags = [*FLAGS, f"--user-data-dir={tmp_path_factory.mktemp('profile')}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")  # as root, it will not start otherwise
    # Chromium listens on descriptor 3 and answers on 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", program, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()


@pytest.fixture
def browser(chromium):
    yield chromium
    assert not chromium.get_events("Runtime.exceptionThrown")
