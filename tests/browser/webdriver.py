"""As much of the WebDriver protocol as the tests need, spoken to chromedriver on loopback."""

import http.client
import json
import os
import re
import shutil
import subprocess
import sys

LEFT, RIGHT, HOME, END, SHIFT, ENTER = "\ue012", "\ue014", "\ue011", "\ue010", "\ue008", "\ue007"

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    # The pages need no network, and neither should the browser.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


def find(program, package):
    return shutil.which(program) or sys.exit(
        f"error: {program} is not on PATH; on Debian, install the package {package}"
    )


class Browser:
    """A headless Chromium, for use in a `with` statement."""

    def __init__(self, profile):
        chromium = find(os.environ.get("CHROMIUM", "chromium"), "chromium")
        self.chromedriver = find("chromedriver", "chromium-driver")
        # Chromium refuses to start its sandbox as root.
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        flags = [*FLAGS, *as_root, f"--user-data-dir={profile}"]
        self.options = {"binary": chromium, "args": flags}

    def __enter__(self):
        command = [self.chromedriver, "--port=0"]
        self.driver = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        try:
            self.port = self._announced_port()
            wanted = {"goog:chromeOptions": self.options, "goog:loggingPrefs": {"browser": "ALL"}}
            session = self._request("POST", "/session", {"capabilities": {"alwaysMatch": wanted}})
            self.session = "/session/" + session["sessionId"]
        except BaseException:
            self._stop_driver()
            raise
        return self

    def __exit__(self, *_):
        try:
            self._request("DELETE", self.session, {})
        finally:
            self._stop_driver()

    def open(self, path, width=1100, height=900, scheme="light"):
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.devtools("Emulation.setDeviceMetricsOverride", **screen)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.devtools("Emulation.setEmulatedMedia", features=features)
        self._command("url", url=path.as_uri())

    def evaluate(self, expression, *arguments):
        return self._command("execute/sync", script=f"return {expression}", args=arguments)

    def texts(self, selector):
        found = "[...document.querySelectorAll(arguments[0])]"
        return self.evaluate(f"{found}.map(element => element.textContent)", selector)

    def click(self, selector):
        (element,) = self._command("element", using="css selector", value=selector).values()
        self._command(f"element/{element}/click")

    def press(self, *keys):
        """Holds the keys down together, and lets them go."""
        strokes = [{"type": "keyDown", "value": key} for key in keys]
        strokes += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self._command("actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def console(self):
        """What was logged since the last call: errors of the script, and refusals by the policy."""
        return [entry["message"] for entry in self._command("se/log", type="browser")]

    def devtools(self, name, **parameters):
        return self._command("goog/cdp/execute", cmd=name, params=parameters)

    def _command(self, name, **body):
        return self._request("POST", f"{self.session}/{name}", body)

    def _request(self, method, path, body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise RuntimeError(f"{path}: {value['message']}")
        return value

    def _announced_port(self):
        for line in self.driver.stdout:
            if started := re.search(r"started successfully on port (\d+)", line):
                return int(started[1])
        raise RuntimeError("chromedriver ended before it listened")

    def _stop_driver(self):
        self.driver.terminate()
        self.driver.wait()
        self.driver.stdout.close()
