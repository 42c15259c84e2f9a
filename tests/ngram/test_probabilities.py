import numpy as np
import pytest

from corpora import SlowKneserNey, babble, contexts_in, made_up_words, model_of, paragraphs
from foreword.arrays import group
from foreword.text.tokens import PARAGRAPH
from foreword_builder.ngrams import counting, partitions, smoothing

TEXT = babble(400)
OTHER = babble(200, seed=1)


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    """Even these corpora get many partitions, and their commonest words several shards."""
    monkeypatch.setattr(partitions, "SHARD_SIZE", 150)


def distribution(model, context):
    return model.distribution([model.id_of(word) for word in context])


@pytest.mark.parametrize("order", [2, 3, 4, 5])
@pytest.mark.parametrize("weight", [1, 0.3])
def test_counting_and_smoothing_equal_the_reference(order, weight):
    texts = [(TEXT, 1), (OTHER, weight)]
    words = sorted({word for line in paragraphs(TEXT + OTHER) for word in line})
    windows, weights = [], []
    for text, its_weight in texts:
        for line in paragraphs(text):
            ids = list(map(words.index, [PARAGRAPH] * (order - 2) + line))
            windows += [ids[n : n + order] for n in range(len(line) - 1)]
            weights += [its_weight] * (len(line) - 1)
    weights = np.array(1 if weight == 1 else weights, np.float32)
    tables = counting.count(np.array(windows), weights, words.index(PARAGRAPH))
    reference = SlowKneserNey(texts, order, words)

    preceders = np.bincount(tables[0].words)
    masses = np.bincount(tables[0].words, np.broadcast_to(tables[0].weights, len(tables[0].words)))
    lower = smoothing.smooth_unigrams(preceders, masses / preceders)
    assert lower == pytest.approx(reference.distribution(()), rel=1e-5)
    contexts = [()]
    for table in tables:
        pairs = zip(table.earlier_words, table.parents, strict=True)
        contexts = [(words[word], *contexts[parent]) for word, parent in pairs]
        discounts = smoothing.discounts_from(smoothing.counts_of_counts(table.counts))
        lower = sum(smoothing.smooth(table, discounts, lower))
        expected = np.array([reference.distribution(context) for context in contexts])
        np.testing.assert_allclose(lower, expected[table.contexts, table.words], rtol=1e-5)


@pytest.mark.parametrize("order", [2, 3, 4, 5])
@pytest.mark.parametrize("weight", [1, 5])
def test_a_model_file_equals_the_reference_but_for_rounding(tmp_path, order, weight):
    texts = [(TEXT, 1), (OTHER, weight)]
    model = model_of(tmp_path, *texts, order=order)
    reference = SlowKneserNey(texts, order, list(model.words))
    contexts = contexts_in(TEXT + babble(40, seed=2), order - 1)
    found = np.array([distribution(model, context) for context in contexts])
    errors = np.abs(np.log(found / [reference.distribution(context) for context in contexts]))
    assert errors.max() < 0.07
    assert errors.mean() < 0.02


@pytest.mark.parametrize("max_size", [20_000, 30_000, 1_000_000])
def test_every_distribution_sums_to_one(tmp_path, max_size):
    text = babble(1000)
    model = model_of(tmp_path, text, max_size=max_size)
    for context in [(), ("unheard",), *contexts_in(text, 3)]:
        probabilities = distribution(model, context)
        assert abs(probabilities.sum() - 1) < 1e-5
        assert probabilities.min() > 0


def test_levels_stop_at_the_first_unseen_context(tmp_path):
    model = model_of(tmp_path, "one two three four\nsix two five\n")

    def successors(context):
        levels = model.levels([model.id_of(word) for word in context.split()])
        return [[model.words[word] for word in level.words] for level in levels]

    assert successors("<p> one two") == [["five", "three"], ["three"], ["three"]]
    assert successors("one four two") == [["five", "three"]]
    assert successors("four <p> one") == [["two"], ["two"]]
    assert successors("one unheard") == successors("") == []


def test_a_larger_model_fills_its_room_and_predicts_better(tmp_path):
    text, test = babble(6000, words=300), babble(100, words=300, seed=1)
    surprises = []
    for max_size in (10_000, 30_000, 80_000):
        model = model_of(tmp_path, text, max_size=max_size)
        assert max_size - 4_000 < (tmp_path / "model.msgpack").stat().st_size <= max_size
        lines = [list(map(model.id_of, line)) for line in paragraphs(test)]
        chances = [model.distribution(ids[:n])[ids[n]] for ids in lines for n in range(1, len(ids))]
        surprises.append(-np.log(chances).mean())
    assert surprises[0] > surprises[1] > surprises[2]


@pytest.mark.parametrize("size", [70_000, 270_000])
def test_ids_wider_than_16_and_18_bits(tmp_path, monkeypatch, size):
    monkeypatch.setattr(partitions, "SHARD_SIZE", 50_000)
    words = made_up_words(size)
    model = model_of(tmp_path, " ".join(words), vocabulary=size + 10, order=3)
    for n in range(2, 70_000, 997):
        for context in (words[n - 2 : n], words[-n - 2 : -n]):
            following = words[n] if context[0] == words[n - 2] else words[-n]
            assert model.words[distribution(model, context).argmax()] == following
            assert len(model.levels(list(map(model.id_of, context)))) == 2


@pytest.mark.parametrize("largest", [5, 10**6, 2**62])
def test_grouping_equals_unique(largest):
    keys = np.random.default_rng(0).integers(0, largest, 300).repeat(2)[::-1]
    for found, expected in zip(group(keys), np.unique(keys, return_inverse=True), strict=True):
        assert found.tolist() == expected.tolist()
