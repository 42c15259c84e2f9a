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
from foreword.large_model.blocking import open_large_model
from foreword.ngram.model import MODELS, Model
from foreword.prediction.features import FeatureNames
from foreword.prediction.languages import Language, Languages
from foreword.prediction.ranker import Ranker
from foreword.prediction.sources import FEATURES
from foreword.prediction.sources.large_model import LARGE_FEATURES
from foreword.text.bulk import Encoder, Numbering
from foreword.text.tokens import fold
from foreword_builder.build import Options, attach, build
from foreword_builder.corpus import Source, read_prose, read_words
from foreword_builder.learned.attaching import attachments, detached, fitted, size_of
from foreword_builder.learned.examples import Example, examples

EXAMPLES = {"en": 450_000, "ru": 150_000}
LARGE_EXAMPLES = 300_000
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
        common = [folded.strings[word] for word in training.common]
        network = attachments(weights, common, self.network["heads"])
        np.savez(self.file("network.npz"), allow_pickle=False, **network)

    def build(self, sources: list[Source], plain: Path, full: Path) -> None:
        """The n-grams alone go to `plain`, and with the network to `full`.

        The network is the one just trained, or else the bundled model's.
        """
        if self.file("network.npz").exists():
            network = dict(np.load(self.file("network.npz")))
        else:
            network = detached(Model.open(MODELS / f"{self.language}.msgpack"))
        room = self.options.max_size - size_of(network, self.options.vocabulary)
        build(sources, plain, replace(self.options, max_size=room))
        attach(plain, fitted(network, Model.open(plain)), full)

    def documents(self) -> list[list[str]]:
        """Those of each held-out source."""
        texts = (lzma.decompress(source.path.read_bytes()).decode() for source in self.held_out)
        return [text.split("\n\n") for text in texts]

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
    found: list[Example] = []
    for recipe in recipes:
        found += examples(recipe.documents(), recipe.settings(), EXAMPLES[recipe.language], seed=1)
    write_ranker("ranker.msgpack", FEATURES, found)


def fit_large_ranker(recipe: Recipe) -> None:
    """It reads the bundled ranker's verdict, so it comes after that one."""
    plain, full = (recipe.file(f"{kind}.msgpack") for kind in ("plain", "full"))
    recipe.build(recipe.seen, plain, full)
    shares = {full: 0.9, plain: 0.1}
    settings = [(Languages([Language.open(path)], False), n) for path, n in shares.items()]
    found = [*examples(recipe.documents(), settings, LARGE_EXAMPLES, 1, open_large_model(True))]
    write_ranker("ranker-large.msgpack", LARGE_FEATURES, found)


def write_ranker(name: str, features: FeatureNames, found: list[Example]) -> None:
    from foreword_builder.learned.ranker import fit

    weights, loss = fit(found, ROUNDS)
    with atomic_write(MODELS / name) as file:
        Ranker(features, weights).write(file, {"examples": len(found), "loss": loss})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["network", "ranker", "large-ranker", "model"])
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
        elif args.step == "large-ranker" and recipe.language == "en":
            fit_large_ranker(recipe)
        elif args.step == "model":
            bundled = MODELS / f"{recipe.language}.msgpack"
            recipe.build(list(recipe.sources.values()), recipe.file("all.msgpack"), bundled)


if __name__ == "__main__":
    main()
