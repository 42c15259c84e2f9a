"""Typing speed, start-up and memory over LSP, beside a bare pygls server in the same run."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from client import FOREWORD, Client

BARE = [sys.executable, str(Path(__file__).with_name("bare_server.py"))]
LIST, GHOST = "textDocument/completion", "textDocument/inlineCompletion"
URI = "untitled:draft"


def text_of(folder):
    return "\n\n".join(file.read_text("utf-8") for file in sorted(folder.iterdir()))


def paragraphs(folder, count):
    text = " ".join(text_of(folder).split())
    return [text[at : at + 2500] for at in range(0, 2500 * count, 2500)]


def typing(command, paragraph, before="", method=LIST, root=None):
    """The median and 99th percentile of a keystroke in ms, and the server's memory in MB."""
    with Client(command, root) as client:
        if root:
            client.wait_for_progress()
        client.open(URI, before)
        line, character = (
            before.count("\n"),
            len(before.rpartition("\n")[2].encode("utf-16-le")) // 2,
        )
        seconds = sorted(client.type(URI, paragraph, line, character, method))
        return *(1000 * seconds[int(len(seconds) * q)] for q in (0.5, 0.99)), client.resident_mb()


def launch(command=FOREWORD, options=None):
    began = time.perf_counter()
    with Client(command, options=options) as client:
        client.open(URI, "Thank you for")
        client.type(URI, " ", 0, 13)
        return 1000 * (time.perf_counter() - began)


def predict(text):
    began = time.perf_counter()
    subprocess.run([*FOREWORD[:-1], "predict", text], check=True, capture_output=True)
    return 1000 * (time.perf_counter() - began)


def medians(rows):
    return [statistics.median(column) for column in zip(*rows, strict=True)]


def long_session(texts, keystrokes):
    """Resident memory as page after page is written and deleted again in one open file."""
    readings = []
    with Client() as client:
        client.open(URI, "")
        for start in range(0, keystrokes, 5000):
            client.type(URI, texts[start : start + 5000])
            document = {"uri": URI, "version": client.count}
            change = {"textDocument": document, "contentChanges": [{"text": ""}]}
            client.notify("textDocument/didChange", change)
            readings.append(client.resident_mb())
    return [readings[len(readings) * quarter // 4 - 1] for quarter in (1, 2, 3, 4)]


def many_documents(texts):
    """Keystroke times when 200 open files are typed in by turns."""
    with Client() as client:
        for number in range(200):
            client.open(f"{URI}{number}", "\n\n" + texts[number * 5000 :][:5000])
        seconds = sorted(
            second
            for number in range(200)
            for second in client.type(f"{URI}{number}", "A few words for this file. ")
        )
        return *(1000 * seconds[int(len(seconds) * q)] for q in (0.5, 0.99)), client.resident_mb()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--stress", action="store_true", help="add the extreme cases")
    args = parser.parse_args()
    root = args.shared / "eval" / "prediction"
    english = paragraphs(root / "en" / "weblog", args.runs)
    russian = paragraphs(root / "ru" / "news", args.runs)
    mixed = [en[:1250] + " " + ru[:1250] for en, ru in zip(english, russian, strict=True)]
    posts = text_of(root / "en" / "workspace")
    workspace = root / "en" / "workspace"
    cases = {
        "bare pygls server": (BARE, english, {}),
        "English": (FOREWORD, english, {}),
        "Russian": (FOREWORD, russian, {}),
        "ghost text": (FOREWORD, english, {"method": GHOST}),
        "with a workspace": (FOREWORD, english, {"root": workspace}),
        "both languages, workspace": (FOREWORD, mixed, {"root": workspace}),
        "end of a 5 MB file": (FOREWORD, english, {"before": (posts * 3)[:5_000_000] + "\n\n"}),
    }
    if args.stress:
        line = " ".join(text_of(root / "en" / "reviews").split())
        cases["end of a 50 MB file"] = FOREWORD, english, {"before": posts * 25 + "\n\n"}
        cases["end of a 1 MB line"] = FOREWORD, english, {"before": (line * 10)[:1_000_000] + " "}
        cases["the same, not ASCII"] = FOREWORD, english, {"before": "’ " + (line * 10)[:1_000_000]}

    rows = {name: [] for name in cases}
    for run in range(args.runs):  # by turns, so that a change of load touches all alike
        for name, (command, texts, options) in cases.items():
            rows[name].append(typing(command, texts[run], **options))
    results = {name: medians(found) for name, found in rows.items()}
    if args.stress:
        results["200 open files"] = many_documents(posts)
    bare = results["bare pygls server"][0]
    print(f"{'A keystroke':28}{'median':>9}{'p99':>9}  in bare medians   resident")
    for name, (median, slow, memory) in results.items():
        ratios = f"{median / bare:7.2f}{slow / bare:7.2f}"
        print(f"{name:28}{median:6.2f} ms{slow:6.2f} ms  {ratios}{memory:9.0f} MB")

    theirs, ours = medians((launch(BARE), launch(FOREWORD)) for _ in range(2 * args.runs))
    print(f"Launch to first completion: {ours:.0f} ms, bare {theirs:.0f} ms, {ours / theirs:.2f}x")
    small, large = medians((predict("Thank you "), predict(posts[:100_000])) for _ in range(5))
    print(f"foreword predict: {small:.0f} ms for a phrase, {large:.0f} ms for 100,000 characters")
    if args.stress:
        readings = long_session(" ".join(posts.split()), 200_000)
        print("Resident after each 50,000 keystrokes:", *(f"{mb:.1f} MB" for mb in readings))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = os.environ["XDG_DATA_HOME"] = cache  # so, no large model
        main()
