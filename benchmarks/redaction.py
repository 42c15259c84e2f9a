"""Redaction: accuracy and speed, beside a one-line regular expression and scrubadub.

python benchmarks/redaction.py --shared DIR

With presidio-analyzer installed, its UK postcode recogniser is timed too.
"""

import argparse
import json
import lzma
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from client import Client
from foreword.redaction.findings import Verdict
from foreword.redaction.kinds import KINDS
from foreword.redaction.planning import Redactor, redact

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
    "CSV beside a product": ("\nAnna,{} {},iPhone 8GB\n", str.upper),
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
    files = (folder / name for name in ("cases.jsonl", "cases-misleading.jsonl"))
    lines = [line for path in files for line in path.read_text("utf-8").splitlines()]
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
    """Counts every finding, so the real ones too. Gives 50 MB of the corpus back."""
    words, theirs, ours = 0, 0, Counter()
    samples = []
    for path in sorted(corpus.glob("*.xz")):
        text = lzma.decompress(path.read_bytes()).decode("utf-8")
        words += len(text.split())
        redactor = Redactor(KINDS.keys() - {"name", "street"})
        plan = redactor.plan(redactor.read(text))
        ours.update(finding.kind for finding in plan.redacted)
        ours.update(finding.kind for finding in plan.left if finding.verdict is Verdict.DOUBTFUL)
        theirs += len(re.findall(ONE_LINER, text))
        samples.append(text[:1_500_000])
    for kind, count in ours.items():
        peer = f"{theirs / words * 1e6:.2f}" if kind == "postcode" else ""
        row(f"{kind} in a million words", f"{count / words * 1e6:.2f}", peer)
    return "".join(samples)[:50_000_000]


def throughput(texts, peer, work=redact):
    for name, text in texts.items():
        size = len(text.encode()) / 1e6
        ours, theirs = seconds(work, text), seconds(peer, text)
        row(name, f"{size / ours:.1f}", f"{size / theirs:.1f}", "MB/s", theirs / ours)


def people(postcodes):
    """A table in which nearly every cell is personal."""
    chance = random.Random(1)
    names = "Ann Lee Priya Patel Tunde Okafor Omar Khan Kate Reid".split()
    rows = (
        f"{n},{' '.join(chance.sample(names, 2))},{n % 28 + 1}/{n % 12 + 1}/{1930 + n % 70},"
        f"07700 9{n:05},user{n}@example.org,{n % 90 + 1} Mill Lane,{code},{n}.50\n"
        for n, code in enumerate(postcodes)
    )
    return "id,name,dob,phone,email,address,postcode,total\n" + "".join(rows)


def personal(texts):
    import scrubadub

    throughput(texts, scrubadub.Scrubber(locale="en_GB").clean, lambda t: Redactor(KINDS).redact(t))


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
    commands = ["foreword.redactPostcodes", "foreword.redactPersonalData"]
    pause = {
        "textDocument": {"uri": URI},
        "range": {"start": start, "end": start},
        "context": {"diagnostics": [], "triggerKind": 2},
    }
    with Client() as client:
        for name, text in texts.items():
            client.open(URI, text, "csv" if "CSV" in name else "plaintext")
            ask = (client.request, "textDocument/codeAction", pause)
            paused = statistics.median(seconds(*ask, repeats=1) for _ in range(9))
            calls = ({"command": command, "arguments": [URI]} for command in commands)
            times = [seconds(client.request, "workspace/executeCommand", call) for call in calls]
            row(name, *(f"{one * 1e3:.1f}" for one in times), f"ms; a pause {paused * 1e3:.1f}")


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
    row("\nPersonal data, in process", "Foreword", "scrubadub")
    some = {name: texts[name] for name in ("17 addresses", "5 MB of prose", "CSV, 2,000 postcodes")}
    personal(some | {"CSV, 10,000 people": people(postcodes[:10_000])})
    row("\nCommand line", "Foreword", "one-liner")
    command_line(texts)
    row("\nLanguage server", "postcodes", "personal")
    editor(some | {"CSV, 100,000 postcodes": texts["CSV, 100,000 postcodes"]})


if __name__ == "__main__":
    main()
