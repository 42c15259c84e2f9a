"""Checks Foreword's probabilities against KenLM's. Needs the `kenlm` Python module.

    python benchmarks/build_arpa.py --shared DIR --kenlm FOLDER_WITH_LMPLZ

KenLM must read an exported model as Foreword reads the original, and an unpruned model must be
about as surprised by held-out text as the one that `lmplz` makes from the same tokens.
"""

import argparse
import tempfile
from pathlib import Path

import kenlm
import numpy as np

from build_support import PROGRAM, lmplz, measure, tokenised, write_corpus, write_tokenised
from foreword.ngram.model import Model
from foreword.text.tokens import PARAGRAPH

HOLD_OUT_EVERY = 200


def our_scores(path: Path, lines: list[str]) -> np.ndarray:
    model = Model.open(path)
    chances = []
    for line in lines:
        ids = [model.id_of(word) for word in (PARAGRAPH, *line.split(), PARAGRAPH)]
        chances += [model.distribution(ids[:n])[ids[n]] for n in range(1, len(ids))]
    return np.log10(chances, dtype=np.float64)


def kenlm_scores(arpa: Path, lines: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each token's log probability, and whether it is unknown."""
    config = kenlm.Config()
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    model = kenlm.Model(str(arpa), config)
    scores, _, unknown = zip(*(s for line in lines for s in model.full_scores(line)), strict=True)
    return np.array(scores), np.array(unknown)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--kenlm", type=Path, required=True)
    parser.add_argument("--words", type=int, default=5_000_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        text, test, model, arpa = (Path(folder, name) for name in ("a.txt", "b.txt", "c", "d"))
        write_corpus(args.shared, args.words, text)
        lines = text.read_bytes().splitlines(keepends=True)
        test.write_bytes(b"".join(lines[::HOLD_OUT_EVERY]))
        del lines[::HOLD_OUT_EVERY]
        text.write_bytes(b"".join(lines))
        held_out = "".join(tokenised(test)).splitlines()

        build = [PROGRAM, "build", text, "-o", model, "--vocabulary", "1000000"]
        for size in "5MB", "4GB":
            measure([*build, "--max-size", size])
            cost = measure([PROGRAM, "export", model, "-o", arpa])
            ours = our_scores(model, held_out)
            gap = np.abs(ours - kenlm_scores(arpa, held_out)[0]).max()
            print(
                f"{model.stat().st_size / 1e6:.0f} MB, exported in {cost}: KenLM's log10 "
                f"probabilities of {len(ours):,} tokens differ by at most {gap:.1e}"
            )

        measure(lmplz(args.kenlm, write_tokenised(text), arpa))
        theirs, unknown = kenlm_scores(arpa, held_out)
        for name, which in ("all tokens", slice(None)), ("known tokens", ~unknown):
            own, peer = 10 ** -ours[which].mean(), 10 ** -theirs[which].mean()
            print(f"perplexity of {name}: {own:.2f}, lmplz {peer:.2f} ({own / peer - 1:+.2%})")


if __name__ == "__main__":
    main()
