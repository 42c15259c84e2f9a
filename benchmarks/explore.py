"""Times `foreword-model explore` beside a script that counts the same things with nltk.

    python benchmarks/explore.py --shared DIR

The peer prints its figures and draws nothing.
"""

import argparse
import lzma
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

SOURCES = 3


def peer(language: str, paths: list[Path]) -> None:
    from nltk import FreqDist, SnowballStemmer, ngrams

    token = re.compile(r"\w+(?:'\w+)*|[^\w\s]")
    together = [FreqDist() for _ in range(3)]
    for path in paths:
        lines = [token.findall(line.lower()) for line in path.read_text("utf-8").split("\n")]
        for n, total in enumerate(together, 1):
            counts = Counter(run for line in lines for run in ngrams(line, n))
            print(counts.most_common(50), sorted(counts.values())[-1])
            total.update(counts)
    stem = SnowballStemmer({"en": "english", "ru": "russian"}[language]).stem
    stems: Counter[str] = Counter()
    for (word,), count in together[0].items():
        stems[stem(word)] += count
    for counts in (*together, stems):
        print(counts.most_common(50), sorted(counts.values())[-1])


def write_corpus(shared: Path, language: str, words: int, folder: Path) -> list[Path]:
    """About `words` words, taken evenly from the shared files and dealt into a few sources."""
    files = sorted((shared / "corpus" / language).glob("*.xz"), key=lambda f: f.stat().st_size)
    sources: list[list[str]] = [[] for _ in range(SOURCES)]
    for number, file in enumerate(files):
        rest = words - words // (len(files) - number)
        with lzma.open(file, "rt", encoding="utf-8") as lines:
            while words > rest and (line := lines.readline()):
                sources[number % SOURCES].append(line)
                words -= len(line.split())
    paths = [folder / f"{number}.txt" for number in range(SOURCES)]
    for path, source in zip(paths, sources, strict=True):
        path.write_text("".join(source), "utf-8")
    return paths


def seconds(*command: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--words", type=int, nargs="+", default=[100_000, 10_000_000])
    args = parser.parse_args()
    program = Path(sys.executable).with_name("foreword-model")
    for language in "en", "ru":
        for words in args.words:
            with tempfile.TemporaryDirectory() as folder:
                paths = write_corpus(args.shared, language, words, Path(folder))
                ours = seconds(program, "explore", *paths, "-o", Path(folder, "report.html"))
                theirs = seconds(sys.executable, "-X", "utf8", __file__, "peer", language, *paths)
            print(
                f"{language} {words:>10,} words: explore {ours:.1f} s, nltk {theirs:.1f} s, "
                f"{theirs / ours:.1f} times as fast",
                flush=True,
            )


if __name__ == "__main__":
    if sys.argv[1:2] == ["peer"]:
        peer(sys.argv[2], [Path(path) for path in sys.argv[3:]])
    else:
        main()
