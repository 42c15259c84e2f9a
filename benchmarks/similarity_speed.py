"""From 10,000 files on disk to an answer, beside a scikit-learn script; and a query in the server.

python benchmarks/similarity_speed.py --shared DIR     (needs the `bench` extra)
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from client import Client
from workspace_files import make_workspace

PEER = """
import pathlib, sys
from sklearn.feature_extraction.text import TfidfVectorizer
paths = sorted(pathlib.Path(sys.argv[2]).rglob("*.md"))
vectorizer = TfidfVectorizer(sublinear_tf=True, stop_words="english", ngram_range=(1, 2), min_df=2)
vectors = vectorizer.fit_transform(path.read_text("utf-8") for path in paths)
scores = (vectors @ vectors[paths.index(pathlib.Path(sys.argv[1]))].T).toarray().ravel()
print([paths[number] for number in (-scores).argsort()[1:11]])
"""


def timed(*arguments):
    """A Python command's wall-clock seconds, and the CPU seconds of all its processes."""

    def now():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), usage.ru_utime + usage.ru_stime

    before = now()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return [end - start for start, end in zip(before, now(), strict=True)]


def command_line(folder, file, cache, runs):
    ours = ("-m", "foreword", "similar", file, "--in", folder, "--json")
    times = {"scikit-learn": [], "no cache": [], "cached": [], "cached, one file changed": []}
    for _ in range(runs):
        shutil.rmtree(cache, ignore_errors=True)
        times["scikit-learn"].append(timed("-c", PEER, file, folder))
        times["no cache"].append(timed(*ours))
        times["cached"].append(timed(*ours))
        with file.open("a", encoding="utf-8") as text:
            text.write("One more sentence.\n")
        times["cached, one file changed"].append(timed(*ours))
    medians = {name: [*map(statistics.median, zip(*t, strict=True))] for name, t in times.items()}
    peer_wall, peer_cpu = medians["scikit-learn"]
    for name, (wall, cpu) in medians.items():
        print(f"{name:25} {wall:5.2f} s  x{peer_wall / wall:<5.1f}", end="")
        print(f"  (CPU {cpu:5.2f} s  x{peer_cpu / cpu:.1f})")


def server(folder, paths, cache):
    shutil.rmtree(cache)
    began = time.perf_counter()
    with Client(root=folder) as client:

        def query(path):
            start = time.perf_counter()
            command = {"command": "foreword.findSimilar", "arguments": [path.as_uri()]}
            assert client.request("workspace/executeCommand", command)
            return 1000 * (time.perf_counter() - start)

        query(paths[0])
        print(f"server, launch to first answer with no cache: {time.perf_counter() - began:.2f} s")
        client.wait_for_progress()
        times = []
        for path in paths[:: len(paths) // 100]:
            client.open(path.as_uri(), path.read_text("utf-8"))
            time.sleep(0.05)
            times.append(query(path))
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"server, a query: median {median:.1f} ms, 95th percentile {high:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--language", default="en")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, cache = Path(scratch, "notes").resolve(), Path(scratch, "cache")
        os.environ["XDG_CACHE_HOME"] = str(cache)
        corpus = options.shared / "corpus" / options.language
        paths = make_workspace(folder, corpus, options.files, characters=3_200)
        print(f"{len(paths):,} files, {sum(path.stat().st_size for path in paths) / 1e6:.0f} MB")
        command_line(folder, paths[len(paths) // 2], cache, options.runs)
        server(folder, paths, cache)


if __name__ == "__main__":
    main()
