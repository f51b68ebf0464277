"""The real program on a virtual screen, worked with a real mouse and keyboard."""

import os
import subprocess
import time


def eventually(condition, seconds=40):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return result


class Desktop:
    def __init__(self, display, home):
        self._tools = {**os.environ, "DISPLAY": display, "LC_ALL": "C.UTF-8"}
        # With no PATH and no Python variables, the executable has to bring all that it needs.
        self._program = {"DISPLAY": display, "HOME": str(home), "PATH": "", "LC_ALL": "C.UTF-8"}
        self.process = None

    def start(self, command, title):
        self.process = subprocess.Popen(command, env=self._program, stderr=subprocess.PIPE)
        self.focus(title)
        time.sleep(0.5)

    def focus(self, title):
        """There is no window manager to do it."""
        found = eventually(lambda: self._run("xdotool", "search", "--onlyvisible", "--name", title))
        assert found, f"no window called {title}"
        self._run("xdotool", "windowfocus", "--sync", found.split()[-1])
        time.sleep(0.3)

    def keys(self, *names):
        self._run("xdotool", "key", "--delay", "60", *names)

    def type(self, text):
        self._run("xdotool", "type", "--delay", "40", text.replace("\n", "\r"))

    def click(self, x, y):
        self._run("xdotool", "mousemove", str(x), str(y), "sleep", "0.2", "click", "1")

    def equation(self, other_than=None):
        """Presses the shortcut until the clipboard holds something new."""

        def copied():
            self.keys("ctrl+shift+c")
            text = self._run("xclip", "-selection", "clipboard", "-out")
            return text != other_than and text

        return eventually(copied)

    def ending(self):
        """The exit status and what was written to standard error."""
        _, errors = self.process.communicate(timeout=40)
        return self.process.returncode, errors.decode()

    def _run(self, *command):
        done = subprocess.run(command, env=self._tools, capture_output=True, text=True, timeout=40)
        return done.stdout
