"""Builds from a generated corpus of a billion words, and from a tenth of that, in default memory.

    python benchmarks/build_scale.py --shared DIR

The text is real phrases of one to eight words joined at random, with a new word in every 200, so
that n-grams and vocabulary keep growing. It needs about 55 GB in the temporary folder.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from build_support import PROGRAM, measure, write_corpus

PHRASES_AT_ONCE = 200_000
NEW_WORD_EVERY = 44  # phrases


def generate(real: bytes, words: int, path: Path) -> None:
    random = np.random.default_rng(0)
    starts = np.flatnonzero(np.isin(np.frombuffer(real, np.uint8), list(b" \n"))) + 1
    with path.open("wb") as out:
        while words > 0:
            first = random.integers(0, len(starts) - 8, PHRASES_AT_ONCE)
            lengths = random.integers(1, 9, PHRASES_AT_ONCE)
            spans = map(slice, starts[first].tolist(), starts[first + lengths].tolist())
            phrases = list(map(real.__getitem__, spans))
            places = slice(0, None, NEW_WORD_EVERY)
            letters = random.integers(ord("a"), ord("z") + 1, (len(phrases[places]), 8), np.uint8)
            letters[:, -1] = ord(" ")
            phrases[places] = map(bytes.__add__, phrases[places], map(bytes, letters))
            out.write(b"".join(phrases))
            words -= lengths.sum() + len(letters)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--words", type=int, nargs="+", default=[100_000_000, 1_000_000_000])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        text, model = Path(folder, "a.txt"), Path(folder, "model")
        write_corpus(args.shared, 30_000_000, text)
        real = text.read_bytes()
        for words in args.words:
            generate(real, words, text)
            cost = measure([PROGRAM, "build", text, "-o", model])
            print(f"{words:,} words: {cost}, {cost.seconds / words * 1e9:.0f} ns each", flush=True)


if __name__ == "__main__":
    main()
