import os
import subprocess
import sys
import textwrap

import pytest

# In a process of its own, since forking one that has threads is unsafe.
KILLER = """
    import os, random, signal, sys, time
    from pathlib import Path
    import numpy as np
    from olsgui.document.choice import ModelChoice
    from olsgui.document.column import Column
    from olsgui.document.document import Document
    from olsgui.document.table import Table
    from olsgui.formats.project import load_project, save_project

    path = Path(sys.argv[1], "work.olslab")
    versions = [
        Document(Table.of([Column("x", np.full(20_000 * n, float(n)))]), ModelChoice())
        for n in (1, 2)
    ]
    save_project(versions[0], path)
    random.seed(0)
    whole = interrupted = 0
    for _ in range(200):
        ready, saving = os.pipe()
        if not (saver := os.fork()):
            os.write(saving, b".")
            while True:
                for version in versions:
                    save_project(version, path)
        os.read(ready, 1)
        time.sleep(random.uniform(0, 0.012))
        os.kill(saver, signal.SIGKILL)
        os.wait()
        os.close(ready), os.close(saving)
        values = load_project(path).table.columns[0].values
        whole += bool((values == len(values) / 20_000).all())
        for draft in path.parent.glob(".*.tmp"):
            interrupted += 1
            draft.unlink()
    print(whole, interrupted)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_200_kills_in_the_middle_of_saving_damage_no_file(tmp_path, pytestconfig):
    command = [sys.executable, "-c", textwrap.dedent(KILLER), tmp_path]
    whole, interrupted = map(
        int, subprocess.check_output(command, cwd=pytestconfig.rootpath).split()
    )
    assert whole == 200
    assert interrupted > 20  # or the kills would have proved nothing
