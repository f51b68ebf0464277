"""`olsgui --self-test`: works a real window through every part that loads late, checking results.

A package leaves much out, and this is how it shows that nothing needed went too.
"""

import os
import sys
import tempfile
import threading
import traceback
from pathlib import Path

from PySide6.QtCore import QSettings, Qt

from olsgui.selftest.checks import SelfTestChecks
from olsgui.selftest.driver import expect
from olsgui.ui.shell.application import Application

_MOST_SECONDS = 300


def main() -> int:
    watchdog = threading.Timer(_MOST_SECONDS, os._exit, [1])
    watchdog.daemon = True
    watchdog.start()
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: errors.append(error)  # those raised inside Qt
    failures = 0
    with tempfile.TemporaryDirectory(prefix="olsgui é ", ignore_cleanup_errors=True) as folder:
        os.environ["OLSGUI_HOME"] = folder
        QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, folder)
        Application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        app = Application()
        checks = SelfTestChecks(Path(folder))
        for name in (name for name in vars(SelfTestChecks) if name.startswith("check_")):
            try:
                checks.start_afresh()
                getattr(checks, name)()
                expect(checks.window.banner.isHidden(), checks.window.banner.text.text())
            except Exception as error:
                errors.append(error)
            title = name.removeprefix("check_").replace("_", " ")
            print(f"{'FAILED' if errors else 'ok':7}{title}", flush=True)
            failures += bool(errors)
            while errors:
                traceback.print_exception(errors.pop(0))
        checks.start_afresh()
        checks.window.close()
        app.clipboard().clear()
    return 1 if failures else 0
