import contextlib
import io
import os
import random
import tracemalloc

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora import babble, built
from foreword.errors import ForewordError
from foreword.ngram import container
from foreword.ngram.model import STAND_INS, Model
from foreword.ngram.words import Words
from foreword_builder.build import attach


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    return built(tmp_path_factory.mktemp("model"), babble(100) + "Я и GitHub, и ёж.\n").read_bytes()


@pytest.fixture
def path(tmp_path, good):
    path = tmp_path / "my model #1 é.msgpack"
    path.write_bytes(good)
    return path


def use(model):
    for word in range(len(model.words)):
        model.spelling(word)
        model.id_of(model.words[word])
        model.distribution([word // 2, 7, word])


def test_it_is_plain_msgpack(good):
    content = msgpack.unpackb(good)
    assert (content["signature"], content["version"]) == ("foreword-model", 1)
    assert content["about"]["language"] == "en"
    entry = content["arrays"]["words"]
    words = content["data"][entry["offset"] :][: entry["shape"][0]].decode().split()
    assert words == sorted(words)
    assert {*STAND_INS, "github", "еж"} < set(words)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda good: b"", "empty"),
        (lambda good: good[:10], "cut short"),
        (lambda good: good[:300], "cut short"),
        (lambda good: good[:-1], "cut short"),
        (lambda good: good + b"\n", "damaged"),
        (lambda good: good[:-99] + bytes([good[-99] ^ 1]) + good[-98:], "checksum"),
        (lambda good: b"Dear diary", "not a Foreword model"),
        (lambda good: msgpack.packb({"signature": "other"}), "not a Foreword model"),
        (lambda good: msgpack.packb({"signature": "foreword-model", "version": 2}), "version 2"),
        (lambda good: b"version https://git-lfs.github.com/spec/v1", "not a Foreword model"),
    ],
)
def test_a_bad_file_names_itself_and_the_cause(path, good, change, cause):
    path.write_bytes(change(good))
    with pytest.raises(ForewordError, match=cause) as caught:
        Model.open(path)
    assert str(caught.value).startswith(f"{path}: ")


def test_what_is_not_a_file_is_refused(tmp_path):
    paths = {tmp_path: "not a file", tmp_path / "none": "none: "}
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        paths[tmp_path / "pipe"] = "not a file"
    for path, cause in paths.items():
        with pytest.raises(ForewordError, match=cause):
            Model.open(path)


def test_damage_is_always_noticed_and_allocates_little(path, good):
    chance = random.Random(0)
    huge = [
        b"\xdd\xff\xff\xff\xff",
        b"\xdf\x7f\xff\xff\xff",
        b"\xc6\xff\xff\xff\xff",
        b"\x91" * 2000,
    ]
    tracemalloc.start()
    try:
        for _ in range(600):
            place = chance.randrange(chance.choice([100, 1200, len(good)]))
            junk = chance.choice([*huge, b"\xcf" + b"\x7f" * 8, *[chance.randbytes(1)] * 5])
            damaged = good[:place] + junk + good[place + len(junk) :]
            if damaged != good:
                path.write_bytes(damaged)
                with pytest.raises(ForewordError):
                    Model.open(path)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_nonsense_under_a_right_checksum_is_refused_or_harmless(path):
    about, arrays = container.read(path)
    chance = random.Random(0)
    for _ in range(300):
        name = chance.choice(list(arrays))
        array = arrays[name].copy()
        if len(array):
            array[chance.randrange(len(array))] = chance.choice([0, 10, 127, 255])
        changed = chance.choice([array, array, array, array[1:], array.astype(np.float32)])
        file = io.BytesIO()
        container.write(file, about, arrays | {name: changed})
        path.write_bytes(file.getvalue())
        with contextlib.suppress(ForewordError):
            use(Model.open(path))


@pytest.mark.parametrize("about", [{}, {"language": 1, "order": 4}, {"language": "en", "order": 9}])
def test_a_bad_description_is_refused(path, about):
    _, arrays = container.read(path)
    with path.open("wb") as file:
        container.write(file, about, arrays)
    with pytest.raises(ForewordError, match="damaged"):
        Model.open(path)


def test_an_open_model_outlives_its_file(path):
    model = Model.open(path)
    before = model.distribution([8, 9])
    path.write_bytes(b"overwritten in place")
    use(model)
    path.unlink()
    assert (model.distribution([8, 9]) == before).all()


def test_attachments_come_back_aligned_and_in_place(path):
    before = Model.open(path).distribution([8])
    arrays = {
        "matrix": np.arange(35, dtype=np.float16).reshape(5, 7).T,
        "big-endian": np.arange(3, dtype=">i4"),
        "one": np.array(2.5),
        "none": np.zeros((0, 4), np.int8),
    }
    attach(path, {"old": np.ones(3)}, path)
    attach(path, arrays, path)
    model = Model.open(path)
    assert model.attachments.keys() == arrays.keys()
    for name, array in model.attachments.items():
        np.testing.assert_array_equal(array, arrays[name])
        assert array.shape == arrays[name].shape
        assert array.flags.aligned
        assert not array.flags.owndata
    assert (model.distribution([8]) == before).all()


def test_spans_and_ids(path):
    model = Model.open(path)
    words = list(model.words)
    for prefix in ["", "b", "baba", "git", "github", "githubs", "е", "я", "zzz", "яя"]:
        assert words[slice(*model.span(prefix))] == [w for w in words if w.startswith(prefix)]
    assert list(map(model.id_of, words)) == list(range(len(words)))
    assert {model.id_of(word) for word in ("", "git", "яя", "\ud800")} == {model.unknown}


@given(
    st.sets(st.text("abя😀", min_size=1, max_size=4), max_size=60), st.text("abя😀"), st.slices(60)
)
def test_packed_words_behave_as_a_list(words, probe, part):
    words = sorted(words)
    packed = Words(Words.pack(words))
    assert list(packed) == words == [packed[n - len(words)] for n in range(len(words))]
    assert packed[part] == words[part]
    assert packed.rank(probe) == sum(word < probe for word in words)
