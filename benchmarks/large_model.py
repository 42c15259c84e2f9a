"""Typing at a steady pace with the large model, which must be installed, and what that costs."""

import argparse
import re
import statistics
import time
from pathlib import Path

import psutil

from client import Client
from keystrokes import URI, launch, paragraphs

WITHOUT, UNHURRIED = {"largeModel": {"enabled": False}}, {"largeModel": {"wait": 60_000}}


def resident_mb(client):
    server = psutil.Process(client.process.pid)
    return sum(p.memory_info().rss for p in (server, *server.children(recursive=True))) / 1e6


def cpu_seconds(client):
    server = psutil.Process(client.process.pid)
    return sum(sum(p.cpu_times()[:2]) for p in (server, *server.children(recursive=True)))


def type_text(client, text, pace, every_key=True):
    """Each key's seconds, and the first suggestion at the start of each word."""
    starts = {word.start() for word in re.finditer(r"(?<= )[^\W\d_]", text)}
    client.open(URI, "")
    seconds, firsts, typed = [], [], 0
    for end in range(1, len(text) + 1) if every_key else sorted(starts):
        began = time.perf_counter()
        items = client.insert(URI, text[typed:end], 0, typed)["items"]
        seconds.append(time.perf_counter() - began)
        typed = end
        if end in starts:
            firsts.append(items[0]["label"] if items else None)
        time.sleep(max(pace - seconds[-1], 0))
    return sorted(seconds), firsts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--characters", type=int, default=4500)
    parser.add_argument("--pace", type=float, default=0.08, help="seconds for a key")
    args = parser.parse_args()
    folder = args.shared / "eval" / "prediction" / "en" / "weblog"
    text = "".join(paragraphs(folder, 20))[: args.characters]

    with Client(options=WITHOUT) as client:
        type_text(client, text, 0)
        without = resident_mb(client)
    with Client(options=UNHURRIED) as client:
        _, unhurried = type_text(client, text, 0, every_key=False)
    with Client() as client:
        seconds, firsts = type_text(client, text, args.pace)
        time.sleep(1)
        memory, busy = resident_mb(client), cpu_seconds(client)
        time.sleep(5)
        idle = cpu_seconds(client) - busy
    same = statistics.mean(map(str.__eq__, map(str, firsts), map(str, unhurried)))
    median, slow = (1000 * seconds[int(len(seconds) * q)] for q in (0.5, 0.99))
    print(f"The first suggestion is the unhurried one for {same:.1%} of {len(firsts)} words")
    print(f"A keystroke: median {median:.2f} ms, 99th percentile {slow:.1f} ms")
    print(f"Memory: {memory:.0f} MB, {memory - without:.0f} MB more than without the model")
    print(f"CPU: {busy / (len(text) * args.pace):.0%} of a core, and {idle:.2f} s in 5 s of rest")
    runs = [(launch(options=None), launch(options=WITHOUT)) for _ in range(9)]
    with_it, without_it = map(statistics.median, zip(*runs, strict=True))
    print(f"Launch to first completion: {with_it:.0f} ms, and {without_it:.0f} ms without it")


if __name__ == "__main__":
    main()
