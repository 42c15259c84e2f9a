"""Prediction quality, in process: the quick way to try a change. `foreword-model evaluate`
retypes with the same code.

The published figures come from the shared typist over LSP; see `make bench-typist`.
"""

import argparse
import statistics
import time
from pathlib import Path

from foreword.prediction.languages import Language, Languages
from foreword.prediction.predictor import Predictor
from foreword.prediction.ranker import Ranker
from foreword.prediction.sources import FEATURES
from foreword.prediction.workspace_counting import count_ngrams
from foreword.text.bulk import Encoder
from foreword.text.markup import markup_of, prose
from foreword_builder.retyping import Score, listed, retype

FOLDERS = {
    "en": ["email", "weblog", "reviews", "answers", "govblog", "techblog"],
    "ru": ["news", "handbook", "blog"],
}


def documents(folder):
    return [prose(f.read_text("utf-8"), markup_of(f.name)) for f in sorted(folder.iterdir())]


def ghost_text(predictor, threshold):
    return lambda draft, cursor: [
        found.word for found in [predictor.ghost(draft, cursor, threshold)] if found
    ]


def measure(folder, offers, words):
    score = Score()
    for text in documents(folder):
        if score.words < words:
            retype(text, offers, score, words)
    return score.percentages()


def show(name, figures):
    print(f"{name:28}", *(f"{key} {value:5.2f} " for key, value in figures.items()), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True)
    parser.add_argument("--language", choices=FOLDERS, default="en")
    parser.add_argument("--model", type=Path, action="append", default=[])
    parser.add_argument("--ranker", type=Path)
    parser.add_argument("--words", type=int, default=10_000, help="for each folder")
    parser.add_argument("--ghost", type=float, metavar="THRESHOLD", help="measure ghost text")
    parser.add_argument("--workspace", action="store_true", help="measure what a workspace adds")
    args = parser.parse_args()
    root = args.shared / "eval" / "prediction" / args.language
    languages = Languages([Language.open(path) for path in args.model])
    ranker = args.ranker and Ranker.open(args.ranker, FEATURES)

    def offers(workspace=None):
        predictor = Predictor(languages, workspace, ranker=ranker)
        return ghost_text(predictor, args.ghost) if args.ghost else listed(predictor)

    if args.workspace:
        encoder = Encoder()
        files = [encoder.encode(text) for text in documents(root / "workspace")]
        workspace = count_ngrams(encoder.words, files[::-1])
        show("without the workspace", measure(root / "workspace-new", offers(), args.words))
        show("with it", measure(root / "workspace-new", offers(workspace), args.words))
        return
    rows = []
    for name in FOLDERS[args.language]:
        rows.append(measure(root / name, offers(), args.words))
        show(name, rows[-1])
    means = {key: statistics.mean(row[key] for row in rows) for key in rows[0]}
    show(f"mean ({time.process_time():.0f} s of CPU)", means)


if __name__ == "__main__":
    main()
