"""Times `foreword-model build` from raw text, beside KenLM on the same text already tokenised.

    python benchmarks/build_speed.py --shared DIR --kenlm FOLDER_WITH_LMPLZ_AND_BUILD_BINARY

Each tool's best of `--runs` counts. Foreword also builds once within 2 GB, to the same bytes.
"""

import argparse
import filecmp
import tempfile
from pathlib import Path

from build_support import PROGRAM, lmplz, measure, write_corpus, write_tokenised


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--kenlm", type=Path, required=True)
    parser.add_argument("--words", type=int, nargs="+", default=[12_000_000, 99_000_000])
    parser.add_argument("--runs", type=int, default=1)
    args = parser.parse_args()
    for wanted in args.words:
        with tempfile.TemporaryDirectory() as folder:
            text, arpa, model, other = (Path(folder, name) for name in ("a.txt", "b", "c", "d"))
            words = write_corpus(args.shared, wanted, text)
            estimate = lmplz(args.kenlm, write_tokenised(text), arpa, "--prune", "0", "1", "1", "1")
            convert = [args.kenlm / "build_binary", arpa, other]
            build = [PROGRAM, "build", text, "-o"]
            runs = [
                (measure([*build, model]), measure(estimate, convert)) for _ in range(args.runs)
            ]
            ours, theirs = map(min, zip(*runs, strict=True))
            print(f"{words:,} words")
            print(f"  KenLM         {theirs}, a file of {other.stat().st_size / 1e6:.0f} MB")
            print(f"  Foreword      {ours}, a file of {model.stat().st_size / 1e6:.0f} MB")
            print(f"  {theirs.seconds / ours.seconds:.2f} times as fast", flush=True)
            bounded = measure([*build, other, "--memory", "2GB"])
            same = filecmp.cmp(model, other, shallow=False)
            print(f"  --memory 2GB  {bounded}, {'the same' if same else 'OTHER'} bytes", flush=True)


if __name__ == "__main__":
    main()
