"""Remakes the bundled models from the recipes beside this file; see docs/bundled-models.md."""

import argparse
import lzma
import os
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import trange

from foreword.atomic import atomic_write
from foreword.ngram.model import Model
from foreword.prediction.languages import MODELS, Language, Languages
from foreword.prediction.ranker import Ranker
from foreword.prediction.sources import FEATURES
from foreword.text.bulk import Encoder, Numbering
from foreword.text.tokens import fold
from foreword_builder.build import Options, attach, build
from foreword_builder.corpus import Source, read_prose, read_words
from foreword_builder.learned.attaching import attachments, size_of_attachments
from foreword_builder.learned.examples import examples

EXAMPLES = {"en": 450_000, "ru": 150_000}
ROUNDS = 6


class Recipe:
    def __init__(self, language: str, corpus: Path, work: Path) -> None:
        recipe = tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text("utf-8"))
        self.language, self.work, self.network = language, work, recipe["network"]
        self.sources = {
            name: Source(corpus / language / f"{name}.txt.xz", weight)
            for name, weight in recipe["weights"].items()
        }
        self.held_out = [self.sources[name] for name in recipe["held_out"]]
        self.seen = [source for source in self.sources.values() if source not in self.held_out]
        self.options = Options(
            language=language,
            max_size=recipe["max_size"],
            vocabulary=recipe["vocabulary"],
            dictionary=[word for name in recipe["dictionaries"] for word in read_words(Path(name))],
        )

    def file(self, kind: str) -> Path:
        return self.work / f"{self.language}-{kind}"

    def train_network(self) -> None:
        from foreword_builder.learned.network import Training

        encoder, folded = Encoder(), Numbering()
        texts = [np.concatenate([*map(encoder.encode, read_prose(s.path))]) for s in self.seen]
        ids = folded.of([*map(fold, encoder.words)])
        sources = [(ids[text], s.weight) for text, s in zip(texts, self.seen, strict=True)]
        training = Training(folded.strings, sources, self.network["words"], self.network["heads"])
        for step in (bar := trange(1, self.network["steps"] + 1)):
            bar.set_postfix(loss=training.step(step, self.network["steps"]), refresh=False)
        weights = {name: tensor.numpy() for name, tensor in training.network.state_dict().items()}
        common = np.array([folded.strings[word] for word in training.common])
        np.savez(self.file("network.npz"), common=common, **weights)

    def build(self, sources: list[Source], plain: Path, full: Path) -> None:
        """The n-grams alone go to `plain`, and with the network to `full`."""
        trained = dict(np.load(self.file("network.npz")))
        room = self.options.max_size - size_of_attachments(trained, self.options.vocabulary)
        build(sources, plain, replace(self.options, max_size=room))
        common, heads = trained["common"].tolist(), self.network["heads"]
        attach(plain, attachments(trained, common, heads, Model.open(plain)), full)

    def settings(self) -> list[tuple[Languages, float]]:
        """Models that have not seen the held-out sources, each with its share of the examples."""
        plain, full, small = (self.file(f"{kind}.msgpack") for kind in ("plain", "full", "small"))
        self.build(self.seen, plain, full)
        build(self.seen, small, replace(self.options, sample=0.003))
        shares = {full: 0.74, plain: 0.13, small: 0.07}
        return [
            *((Languages([Language.open(path)], False), share) for path, share in shares.items()),
            (Languages([], False), 0.06),
        ]


def fit_ranker(recipes: list[Recipe]) -> None:
    from foreword_builder.learned.ranker import fit

    found = []
    for recipe in recipes:
        texts = (lzma.decompress(source.path.read_bytes()).decode() for source in recipe.held_out)
        documents = [text.split("\n\n") for text in texts]
        found += [*examples(documents, recipe.settings(), EXAMPLES[recipe.language], seed=1)]
    weights, loss = fit(found, ROUNDS)
    with atomic_write(MODELS / "ranker.msgpack") as file:
        Ranker(FEATURES, weights).write(file, {"examples": len(found), "loss": loss})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["network", "ranker", "model"])
    parser.add_argument("languages", nargs="*", default=list(EXAMPLES))
    parser.add_argument("--corpus", type=Path, required=True, help="holds en/ and ru/")
    parser.add_argument("--work", type=Path, required=True, help="keeps files between steps")
    args = parser.parse_args()
    os.makedirs(args.work, exist_ok=True)
    recipes = [Recipe(language, args.corpus, args.work) for language in args.languages]
    if args.step == "ranker":
        fit_ranker(recipes)
    for recipe in recipes:
        if args.step == "network":
            recipe.train_network()
        elif args.step == "model":
            bundled = MODELS / f"{recipe.language}.msgpack"
            recipe.build(list(recipe.sources.values()), recipe.file("all.msgpack"), bundled)


if __name__ == "__main__":
    main()
