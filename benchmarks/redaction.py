"""Postcode redaction: accuracy and speed, beside a one-line regular expression.

python benchmarks/redaction.py --shared DIR

With presidio-analyzer installed, its UK postcode recogniser is timed too.
"""

import argparse
import json
import lzma
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from foreword.postcodes.redaction import plan, redact

from client import Client

ONE_LINER = r"([A-Z]{1,2}\d{1,2}[A-Z]?)\s?\d[A-Z]{2}"
ONE_LINER_SCRIPT = (
    "import re, sys; text = open(sys.argv[1], encoding='utf-8').read(); "
    f"sys.stdout.buffer.write(re.sub({ONE_LINER!r}, r'\\1', text).encode())"
)
FORMS = {
    "standard": ("{} {}", str.upper),
    "no space": ("{}{}", str.upper),
    "lower case": ("{} {}", str.lower),
    "mixed case": ("{} {}", str.title),
    "lower case, no space": ("{}{}", str.lower),
    "double space": ("{}  {}", str.upper),
    "no-break space": ("{}\u00a0{}", str.upper),
    "LF": ("{}\n{}", str.upper),
    "CRLF": ("{}\r\n{}", str.upper),
    "hyphen": ("{}-{}", str.upper),
    "plus": ("{}+{}", str.upper),
    "%20": ("{}%20{}", str.upper),
    "bold": ("**{} {}**", str.upper),
    "emphasis": ("_{} {}_", str.upper),
    "table cell": ("| {} {} |", str.upper),
}
URI = "untitled:benchmark"


def one_liner(text):
    return re.sub(ONE_LINER, r"\1", text)


def presidio():
    try:
        from presidio_analyzer.predefined_recognizers import UkPostcodeRecognizer
    except ImportError:
        return None
    recogniser = UkPostcodeRecognizer()
    return lambda text: recogniser.analyze(text, recogniser.supported_entities)


def seconds(work, *arguments, repeats=3):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - began)
    return min(times)


def row(name, ours, theirs, unit="", ratio=None):
    print(f"{name:38}{ours:>12}{theirs:>14} {unit:5}" + (f"{ratio:6.2f}x" if ratio else ""))


def accuracy(folder, postcodes):
    lines = (folder / "cases.jsonl").read_text("utf-8").splitlines()
    cases = [(case["text"], case["redacted"]) for case in map(json.loads, lines)]
    letters = [(folder / name).read_text("utf-8") for name in ("uol.txt", "uol.redacted.txt")]

    def passed(pairs):
        return [sum(work(text) == wanted for text, wanted in pairs) for work in (redact, one_liner)]

    row(f"cases passed, of {len(cases)}", *passed(cases))
    row("uol.txt right", *passed([letters]))
    for name, (form, case) in FORMS.items():
        sentence = f"It went to {form} last week."
        shortened = re.sub(r"\{\}[^{]*\{\}", "{}", sentence)
        halves = ([case(half) for half in postcode.split()] for postcode in postcodes)
        pairs = [(sentence.format(*pair), shortened.format(pair[0])) for pair in halves]
        row(f"recall, {name}", *(f"{count / len(pairs):.2%}" for count in passed(pairs)))


def false_positives(corpus):
    """Counts every redaction, so the few real postcodes too. Gives 50 MB of the corpus back."""
    words = ours = theirs = 0
    samples = []
    for path in sorted(corpus.glob("*.xz")):
        text = lzma.decompress(path.read_bytes()).decode("utf-8")
        words += len(text.split())
        ours += len(plan(text).edits)
        theirs += len(re.findall(ONE_LINER, text))
        samples.append(text[:1_500_000])
    row("redactions a million words", f"{ours / words * 1e6:.2f}", f"{theirs / words * 1e6:.2f}")
    return "".join(samples)[:50_000_000]


def throughput(texts, peer):
    for name, text in texts.items():
        size = len(text.encode()) / 1e6
        ours, theirs = seconds(redact, text), seconds(peer, text)
        row(name, f"{size / ours:.1f}", f"{size / theirs:.1f}", "MB/s", theirs / ours)


def command_line(texts):
    def run(*command):
        subprocess.run([sys.executable, *command], check=True, capture_output=True)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        for name, text in texts.items():
            path.write_text(text, "utf-8")
            ours = seconds(run, "-m", "foreword", "redact", path)
            theirs = seconds(run, "-c", ONE_LINER_SCRIPT, path)
            row(name, f"{ours:.3f}", f"{theirs:.3f}", "s", theirs / ours)


def editor(texts):
    start = {"line": 0, "character": 0}
    command = {"command": "foreword.redactPostcodes", "arguments": [URI]}
    pause = {
        "textDocument": {"uri": URI},
        "range": {"start": start, "end": start},
        "context": {"diagnostics": [], "triggerKind": 2},
    }
    with Client() as client:
        for name, text in texts.items():
            client.open(URI, text, "csv")
            ask = (client.request, "textDocument/codeAction", pause)
            paused = statistics.median(seconds(*ask, repeats=1) for _ in range(9))
            redacting = seconds(client.request, "workspace/executeCommand", command)
            row(name, f"{redacting * 1e3:.1f}", f"{paused * 1e3:.1f}", "ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    shared = parser.parse_args().shared
    folder = shared / "eval" / "postcodes"
    postcodes = (folder / "sample-20000.txt").read_text("utf-8").splitlines()

    row("Accuracy", "Foreword", "one-liner")
    accuracy(folder, postcodes)
    prose = false_positives(shared / "corpus" / "en")

    records = [
        f"{n},Ada Smith,{n % 90} Mill Lane,{code},paid\n" for n, code in enumerate(postcodes)
    ]
    texts = {
        "17 addresses": (folder / "uol.txt").read_text("utf-8"),
        "5 MB of prose": prose[:5_000_000] + " N1 9GU",
        "50 MB of prose": prose + " N1 9GU",
        "CSV, 2,000 postcodes": "".join(records[:2000]),
        "CSV, 100,000 postcodes": "".join(records) * 5,
        "1 MB line, 120,000 postcodes": " ".join(postcodes * 6),
    }
    row("\nIn process", "Foreword", "one-liner")
    throughput(texts, one_liner)
    if peer := presidio():
        row("\nIn process", "Foreword", "Presidio")
        throughput({name: texts[name] for name in ("5 MB of prose", "CSV, 2,000 postcodes")}, peer)
    row("\nCommand line", "Foreword", "one-liner")
    command_line(texts)
    row("\nLanguage server", "command", "cursor pause")
    editor(texts)


if __name__ == "__main__":
    main()
