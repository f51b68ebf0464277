"""A virtual screen of a small laptop's size, for the benchmark and the tests."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

WIDTH, HEIGHT = 1366, 768


@contextmanager
def virtual_screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()
