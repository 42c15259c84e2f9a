"""What counts as similar."""

import random
import re
import subprocess
import sys

import numpy as np
import pytest

from foreword.similarity import documents as documents_module
from foreword.similarity import index as index_module
from foreword.similarity.documents import join, one_document, title_and_prose
from foreword.similarity.index import Index
from foreword.similarity.stems import stem
from foreword.similarity.terms import Terms
from foreword.text.markup import markup_of
from foreword.workspace.snapshot import Snapshot
from foreword.workspace.view import View
from notes import BREAD, CAKE, CATS, KITTENS, STARS, made_up_word, write

TEMPLATE = """---
tags: [meeting]
author: Ann Example
---
# Weekly meeting {number}

## Attendees and apologies

Please record every decision below, and send the finished minutes to the whole committee.

## Discussion

Summary: {body}

## Action items

- [ ] Book the room, circulate the agenda and order refreshments for next week
"""


@pytest.fixture
def rank(tmp_path):
    def rank(query, *others, extension="md"):
        """The matches for the first text among them all, by each text's position."""
        files = {f"{n}.{extension}": text for n, text in enumerate((query, *others))}
        paths = [str(write(tmp_path, files) / name) for name in files]
        snapshot = Snapshot().updated(dict.fromkeys(paths, (0, 0, 0)))
        document = one_document(*title_and_prose(query, markup_of(paths[0])), Terms())
        matches = View(snapshot, {}).similar(document, paths[0], 10)
        return {paths.index(match.path): match for match in matches}

    return rank


def test_two_files_are_enough(rank):
    match = rank(CATS, KITTENS)[1]
    assert 0.1 < match.score < 0.9
    assert match.terms
    assert set(match.terms) <= {"cats", "purr", "hungry", "kitten", "chases", "barn", "night"}
    assert rank(CATS, STARS) == {}
    assert rank(CATS, CATS)[1].score == pytest.approx(1)


def test_one_shared_word_is_not_a_close_match(rank):
    assert rank(CATS, STARS + " At night.", BREAD)[1].score < 0.3


@pytest.mark.parametrize("query", ["", "  \n", "the and of it, 12 34.", "```\nbarn kitten\n```"])
def test_a_text_without_a_subject_matches_nothing(rank, query):
    assert rank(query, query, CATS) == {}


def test_russian_endings_and_stop_words(rank):
    found = rank(
        "Ёжики и кошки живут в старом саду, который очень большой.",
        "Это был поезд, который очень долго стоял и был в пути.",
        "Кошка увидела ежика около старого сада.",
    )
    assert list(found) == [2]
    assert set(found[2].terms) == {"ёжики", "кошки", "старом", "саду"}


def test_words_at_the_end_of_a_book_explain_the_match(rank):
    assert "barn" in rank("A barn at night.", f"{STARS * 2000} {CATS * 50}")[1].terms


def test_a_form_that_both_texts_use_explains_the_match(rank):
    assert rank("Runs, running and run.", "I was running.")[1].terms == ["running"]


@pytest.mark.parametrize(
    ("extension", "page"),
    [
        ("md", '---\nlayout: post\n---\n<div class="wide">\n\n[@](https://example.com/long/path)'),
        ("tex", "\\documentclass{article}\n\\usepackage{graphicx}\n\\begin{document}\\emph{@}"),
        ("rst", ".. image:: picture.png\n   :width: 10\n\n@\n"),
    ],
)
def test_markup_makes_nothing_alike(rank, extension, page):
    assert rank(*(page.replace("@", text) for text in (CATS, STARS)), extension=extension) == {}


@pytest.mark.parametrize("extra", [(), (BREAD, CAKE, "README")])
def test_a_template_makes_nothing_alike(rank, extra):
    bodies = CATS, STARS, KITTENS, *extra
    notes = [b if b == "README" else TEMPLATE.format(number=len(b), body=b) for b in bodies]
    found = rank(*notes)
    assert list(found) == [2]
    assert not {"meeting", "agenda", "summary"} & set(found[2].terms)


def test_copies_and_drafts_are_not_a_template(rank):
    assert [match.score for match in rank(CATS, CATS, CATS).values()] == pytest.approx([1, 1])
    chapter = " ".join(f"{made_up_word(n)} {made_up_word(n + 1)}." for n in range(200))
    found = rank(chapter, f"{chapter} {BREAD}", f"{chapter} {STARS}")
    assert min(found[1].score, found[2].score) > 0.8


def test_the_index_gives_the_cosines_of_the_vectors(monkeypatch):
    """However the work is cut into blocks, and whichever way round the documents are."""
    monkeypatch.setattr(documents_module, "_BLOCK", 64)
    monkeypatch.setattr(index_module, "_BLOCK", 16)
    rng, words = random.Random(4), f"{CATS} {BREAD} {CAKE} London New York".split()
    texts = [" ".join(rng.choices(words, k=rng.randrange(60))) for _ in range(30)]
    singles = [one_document(rng.choice(["", "Hot Oven"]), text, Terms()) for text in [*texts, ""]]
    index = Index.of(join(singles))
    vectors = [index.vector(document) for document in singles]
    scores = np.array([index.scores(vector) for vector in vectors])
    weights = [dict(zip(v.features.tolist(), v.weights, strict=True)) for v in vectors]
    plain = [[sum(w * b.get(f, 0) for f, w in a.items()) for b in weights] for a in weights]
    assert scores == pytest.approx(np.array(plain))
    assert scores[0] == pytest.approx([vectors[0].cosine(other) for other in vectors])


def test_stems_are_nltks():
    stem("loaded")
    from nltk.stem.snowball import EnglishStemmer

    english = EnglishStemmer()
    tables = [table for table in vars(EnglishStemmer).values() if isinstance(table, tuple | dict)]
    suffixes = {suffix for table in tables for suffix in table}
    assert {"ational", "ing", "ment", "skies"} <= suffixes
    for word in (head + tail for head in ("", "generat", "hopp", "y") for tail in suffixes):
        assert stem(word) == english.stem(word) or word.startswith("'")


def test_russian_stems_are_nltks():
    stem("кошки")
    from nltk.stem.snowball import RussianStemmer

    russian, rng = RussianStemmer(), random.Random(5)
    letters = "абвгдежзийклмнопрстуфхцчшщъыьэюя" + "аеио" * 4
    endings = "ость ости ейший ившись ующими ание нный ями ась ите а и ь".split()
    for _ in range(5000):
        word = "".join(rng.choices(letters, k=rng.randint(1, 8))) + rng.choice([*endings, ""])
        if not re.search("шч|[ьъ]{2}", word):  # nltk's transcription garbles these
            assert stem(word) == russian.stem(word)


def test_loading_the_stemmer_leaves_other_imports_alone():
    code = (
        "import sys; from foreword.similarity.stems import stem; stem('cats'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "nltk" in loaded
    assert not {"scipy", "sklearn"} & set(loaded)
