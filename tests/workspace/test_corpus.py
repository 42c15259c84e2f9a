"""What prediction learns from: the corpus, in this process and through the worker."""

import os
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from foreword.text.bulk import Encoder
from foreword.text.markup import Markup, markup_of, prose
from foreword.text.tokens import tokenize
from foreword.workspace.scope import Scope
from foreword.workspace.tracker import corpus_of
from foreword.workspace.worker import Worker
from notes import BREAD, CATS, STARS, write


def tokens_by_name(corpus):
    assert set(corpus.ids.tolist()) == set(range(len(corpus.words)))
    assert len(corpus.paths) == len(corpus.modified) == len(corpus.starts) - 1
    return {
        path.name: [corpus.words[word] for word in corpus.ids[start:stop]]
        for path, start, stop in zip(corpus.paths, corpus.starts, corpus.starts[1:], strict=False)
    }


@given(st.lists(st.text("ab É.'“1\n\r \t\0\ud800\u0301"), min_size=1))
def test_bulk_tokens_are_the_tokenisers(texts):
    encoder = Encoder()
    ids, starts = encoder.encode_all(texts)
    found = [[encoder.words[i] for i in ids[a:b]] for a, b in pairwise(starts)]
    assert found == [tokenize(text) for text in texts]


def test_the_corpus_is_each_files_prose(tmp_path):
    files = {
        "a.md": "---\ntitle: Front\n---\n# Ёжик\n\nHello `code` *there*.",
        "b.tex": r"\section{Cats} " + CATS,
    }
    write(tmp_path, {**files, "empty.md": "", "binary.txt": bytes(range(256)) * 8})
    os.utime(tmp_path / "a.md", (1000, 1000))
    corpus = corpus_of(tmp_path)
    expected = {name: tokenize(prose(text, markup_of(name))) for name, text in files.items()}
    assert tokens_by_name(corpus) == expected
    assert corpus.modified[0] == 1000


def test_a_page_rendered_from_a_source_does_not_count_it_twice(tmp_path):
    rendered = f'<meta name="generator" content="quarto"><p>{CATS}'
    write(tmp_path, {"a.qmd": CATS, "a.html": rendered, "b.html": f"<p>{STARS}"})
    assert set(tokens_by_name(corpus_of(tmp_path))) == {"a.qmd", "b.html"}


def test_an_empty_folder_has_an_empty_corpus(tmp_path):
    assert tokens_by_name(corpus_of(tmp_path)) == {}


def test_drafts_stand_in_for_files_that_count(tmp_path):
    write(tmp_path, {"a.md": CATS, "b.md": BREAD, "secret.md": CATS, ".gitignore": "secret.md"})
    worker = Worker()
    worker.set_scope(Scope.of([tmp_path]))
    assert worker.update(urgent=True)

    def draft(name, text):
        path = str((tmp_path / name).resolve())
        worker.set_unsaved({path: None if text is None else (text, Markup.MARKDOWN)})
        return worker.update(urgent=True)

    assert not draft("a.md", CATS)
    assert not draft("secret.md", STARS)
    assert not draft("unsaved.md", STARS)
    assert draft("a.md", CATS.replace("Cats", "Dogs"))
    assert draft("a.md", STARS)
    assert worker.run(tokens_by_name) == {"a.md": tokenize(STARS), "b.md": tokenize(BREAD)}
    assert draft("a.md", None)
    assert worker.run(tokens_by_name)["a.md"] == tokenize(CATS)

    draft("a.md", STARS)
    (tmp_path / "a.md").unlink()
    assert worker.update(urgent=True)
    assert worker.run(tokens_by_name) == {"b.md": tokenize(BREAD)}
