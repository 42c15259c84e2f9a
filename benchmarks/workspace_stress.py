"""Typing while 100,000 files are indexed, a branch switch, and what idling costs.

python benchmarks/workspace_stress.py --shared DIR     (needs the `bench` extra)
"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from client import Client
from workspace_files import make_workspace

SENTENCE = "The committee will meet again next week to discuss the results of the survey. "
SWITCHED = "Marmalade zeppelins juggle xylophones."
IDLE = 20


def type_until(client, uri, done):
    """Type at 50 keys a second, and give each keystroke's milliseconds."""
    times = []
    while not done(times):
        for key in SENTENCE:
            times += [1000 * seconds for seconds in client.type(uri, key, character=len(times))]
            time.sleep(0.02)
    return times


def report(name, times, base=None):
    median, high = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    ratio = f"  x{high / base:.1f}" if base else ""
    print(f"{name:32} median {median:5.2f} ms, 99th percentile {high:5.2f} ms{ratio}", flush=True)
    return high


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--files", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "notes").resolve()
        os.environ["XDG_CACHE_HOME"] = str(Path(scratch, "cache"))
        paths = make_workspace(folder, options.shared / "corpus" / "en", options.files, 600)
        print(f"{len(paths):,} files, {sum(path.stat().st_size for path in paths) / 1e6:.0f} MB")
        uri = paths[0].as_uri()

        with Client() as client:
            client.open("untitled:draft", "")
            times = type_until(client, "untitled:draft", lambda times: len(times) > 500)
            base = report("typing, no workspace", times)

        with Client(root=folder) as client:

            def while_indexing(name):
                began, ended = time.perf_counter(), client.progress("end")
                client.open(uri, "")
                report(
                    name, type_until(client, uri, lambda _: client.progress("end") > ended), base
                )
                print(f"  indexed in {time.perf_counter() - began:.0f} s")

            def query(path):
                began = time.perf_counter()
                command = {"command": "foreword.findSimilar", "arguments": [path.as_uri()]}
                found = client.request("workspace/executeCommand", command)
                return found, 1000 * (time.perf_counter() - began)

            while_indexing("typing, first index")
            for path in paths[1::20]:
                path.write_text(SWITCHED, "utf-8")
            while_indexing(f"typing, {len(paths[1::20]):,} files switched")
            time.sleep(15)  # An update may have started before the last file was written.
            assert query(paths[-19])[0][0]["score"] > 0.99
            times = [query(path)[1] for path in paths[2 :: len(paths) // 50]]
            print(f"a query: median {statistics.median(times):.1f} ms")

            time.sleep(10)
            server = psutil.Process(client.process.pid)
            processes = [server, *server.children()]
            before = [sum(process.cpu_times()[:2]) for process in processes]
            time.sleep(IDLE)
            for name, process, used in zip(("server", "worker"), processes, before, strict=True):
                share = (sum(process.cpu_times()[:2]) - used) / IDLE
                print(
                    f"idle {name}: {process.memory_info().rss / 1e6:.0f} MB, {share:.1%} of a core"
                )
        print(f"processes left after exit: {sum(process.is_running() for process in processes)}")


if __name__ == "__main__":
    main()
