import os
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from foreword.workspace.process import Process, ProcessEndedError, RemoteError
from notes import write
from processes import has_ended


def test_calls_overlap_and_errors_quote_no_text(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"pickle.py": "raise SystemExit"}))  # never imported
    with closing(Process()) as process:
        slow = process.call(time.sleep, 60)
        process.call(print, "stray").result()
        assert process.call(os.getpid).result() != os.getpid()
        with pytest.raises(RemoteError, match=r"ValueError$") as error:
            process.call(int, "private words").result()
        assert "private" not in str(error.value)
    with pytest.raises(ProcessEndedError):
        slow.result(10)


def test_a_busy_child_ends_when_its_parent_is_killed():
    code = """if True:
        import os, time
        from foreword.workspace.process import Process
        process = Process()
        sleeping = process.call(time.sleep, 60)
        print(process.call(os.getpid).result(), flush=True)
        sleeping.result()
    """
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    deadline = time.monotonic() + 10
    while not has_ended(child):
        assert time.monotonic() < deadline
        time.sleep(0.02)
