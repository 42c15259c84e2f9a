import random
from collections import Counter
from itertools import accumulate

import pytest

from foreword.errors import ForewordError
from foreword_builder.explore import survey as surveying
from foreword_builder.explore import terms
from foreword_builder.explore.survey import survey
from foreword_builder.explore.terms import Options

TEXT = "The cat runs, the cats run.\nThe 2 shitty cats ran to a@b.org today!\n"


@pytest.fixture
def explore(tmp_path):
    def run(*texts, **options):
        paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        return survey(paths, Options(**options))

    return run


def counts(figures, kind):
    return {entry.text: entry.count for entry in figures.commonest[kind]}


def test_the_size_of_a_source(explore):
    found = explore("One two\u0301, one.\n\nThree 4 five.\n").all
    assert (found.lines, found.words, found.characters) == (2, 5, 26)
    assert (found.distinct_words, found.share_seen_once) == (4, 0.75)


def test_counts_and_coverage_equal_those_of_a_plain_count(explore):
    chance = random.Random(1)
    words, weights = list("bcdfghjk"), [1 / rank for rank in range(1, 9)]
    sources = [
        [[*chance.choices(words, weights, k=chance.randint(1, 7)), "."] for _ in range(size)]
        for size in (200, 1, 60)
    ]
    texts = ["\n".join(map(" ".join, lines)) for lines in sources]
    found = explore(*texts, drop_punctuation=True, top=1000)
    together = [line for lines in sources for line in lines]
    for figures, lines in zip([*found.sources, found.all], [*sources, together], strict=True):
        for n, kind in enumerate(("words", "pairs", "triples"), 1):
            runs = Counter(" ".join(x[i : i + n]) for x in lines for i in range(len(x) - n))
            shares = [count / runs.total() for _, count in runs.most_common()]
            assert counts(figures, kind) == runs
            assert [entry.share for entry in figures.commonest[kind]] == shares
            covered = [0, *accumulate(count for _, count in runs.most_common())]
            coverage = figures.coverage[kind]
            for percent, needed in (50, coverage.for_50_percent), (90, coverage.for_90_percent):
                assert needed == sum(100 * part < percent * runs.total() for part in covered)
            assert all(share == covered[rank] / runs.total() for rank, share in coverage.curve)


@pytest.mark.parametrize(
    ("switch", "gone"),
    [
        ("drop_stop_words", {"the", "to"}),
        ("drop_numbers", {"<number>"}),
        ("drop_punctuation", {",", ".", "!"}),
        ("drop_profanity", {"<profanity>"}),
    ],
)
def test_each_switch_drops_its_own_kind(explore, switch, gone):
    everything, rest = explore(TEXT).all, explore(TEXT, **{switch: True}).all
    assert counts(everything, "words").keys() - counts(rest, "words").keys() == gone
    pairs = {pair for pair in counts(everything, "pairs") if not gone & set(pair.split())}
    assert counts(rest, "pairs").keys() == pairs


@pytest.mark.parametrize("in_processes", [False, True])
def test_stems(explore, monkeypatch, in_processes):
    if in_processes:
        monkeypatch.setattr(terms, "_WORTH_PROCESSES", 0)
    found = explore(TEXT, "Книги, книга.", stem=True).all
    assert counts(found, "triples")["the cat run"] == 2
    assert counts(found, "words")["книг"] == 2


def test_spellings_of_a_word_count_as_one_and_forms_as_one_stem(explore):
    found = explore("Ёлка ёлка ёлка елка ёлки").all
    assert counts(found, "words") == {"ёлка": 4, "ёлки": 1}
    assert (found.coverage["words"].distinct, found.coverage["stems"].distinct) == (2, 1)


def test_a_short_list_keeps_the_commonest(explore):
    assert counts(explore("b c d e e f", top=2).all, "words") == {"e": 2, "b": 1}


def test_a_sample_follows_its_seed(explore):
    text = "".join(f"Line {'x' * (n % 30 + 1)}.\n" for n in range(2000))
    first, again, other = (explore(text, sample=0.25, seed=seed).all for seed in (1, 1, 2))
    assert first == again != other
    assert 420 < first.lines < 580


def test_too_much_text_is_refused(explore, monkeypatch):
    monkeypatch.setattr(surveying, "MOST_TOKENS", 10)
    with pytest.raises(ForewordError, match="--sample"):
        explore(TEXT)
