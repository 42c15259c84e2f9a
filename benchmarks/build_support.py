"""What the builder's benchmarks share: corpora, KenLM, and measuring a run."""

import contextlib
import lzma
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
import psutil

from foreword.text.bulk import Encoder
from foreword.text.tokens import fold
from foreword_builder.corpus import read_prose

PROGRAM = Path(sys.executable).with_name("foreword-model")
SHARED_WORDS = 99_000_000


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return (
            f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} s of CPU), "
            f"{self.peak_bytes / 1e9:.2f} GB"
        )


def measure(*commands: list[str | Path], stdin: IO[bytes] | None = None) -> Cost:
    """Run the commands in turn. Memory is that of all their processes, sampled every 50 ms."""
    began, cpu_before, peak = time.perf_counter(), _cpu_of_children(), 0
    for command in commands:
        process = psutil.Popen(command, stdin=stdin, stderr=subprocess.DEVNULL)
        family, polls = [process], 0
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                if polls % 10 == 0:  # listing children costs far more than asking for their size
                    family = [process, *process.children()]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            polls += 1
            time.sleep(0.05)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - began, _cpu_of_children() - cpu_before, peak)


def _cpu_of_children() -> float:
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system


def write_corpus(shared: Path, words: int, path: Path) -> int:
    """About `words` words, in stretches of lines taken evenly from the English corpus."""
    stretch = round(4000 * words / SHARED_WORDS)
    written = number = 0
    with path.open("wb") as out:
        for file in sorted((shared / "corpus" / "en").glob("*.xz")):
            with lzma.open(file) as lines:
                for line in lines:
                    number += 1
                    if number % 4000 < stretch:
                        out.write(line)
                        written += len(line.split())
    return written


def tokenised(path: Path) -> Iterator[str]:
    """The text as KenLM wants it: Foreword's folded tokens, spaced, one paragraph a line."""
    encoder = Encoder()
    names = ["\n"]
    for prose in read_prose(path):
        ids = encoder.encode(prose)
        names += [f"{fold(word)} " for word in encoder.words[len(names) :]]
        yield "".join(np.array(names, object)[ids[1:]].tolist()) + "\n" * bool(len(ids))


def write_tokenised(path: Path) -> Path:
    with path.with_suffix(".tokens").open("w", encoding="utf-8", newline="\n") as out:
        out.writelines(tokenised(path))
    return path.with_suffix(".tokens")


def lmplz(kenlm: Path, tokens: Path, arpa: Path, *options: str) -> list[str | Path]:
    """KenLM with the memory that Foreword has by default."""
    files = ["-T", arpa.parent, "--text", tokens, "--arpa", arpa]
    return [kenlm / "lmplz", "-o", "4", "-S", "4G", *files, *options]
