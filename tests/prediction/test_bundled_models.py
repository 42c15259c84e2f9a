import msgpack
import numpy as np
import pytest

from foreword.errors import ForewordError
from foreword.ngram.model import MODELS, Model
from foreword.prediction.languages import Language
from foreword.text.profanity import is_profane
from foreword_builder.build import attach


@pytest.mark.parametrize(("code", "limit"), [("en", 25_000_000), ("ru", 15_000_000)])
def test_a_bundled_model_is_whole_small_and_clean(code, limit):
    path = MODELS / f"{code}.msgpack"
    assert path.stat().st_size <= limit
    assert msgpack.unpackb(path.read_bytes())["about"]["language"] == code
    language = Language.open(path)  # this checks the checksum
    assert language.lstm
    assert not any(map(is_profane, language.model.words))


@pytest.mark.parametrize("name", ["vectors", "scales", "own", "gates", "output", "output_bias"])
def test_a_network_whose_parts_do_not_fit_is_refused(tmp_path, name):
    arrays = dict(Model.open(MODELS / "ru.msgpack").attachments)
    attach(MODELS / "ru.msgpack", arrays | {name: arrays[name][:-1]}, tmp_path / "cut.msgpack")
    with pytest.raises(ForewordError, match=r"cut\.msgpack: the model is damaged"):
        Language.open(tmp_path / "cut.msgpack")


def test_an_attachment_of_another_kind_is_not_taken_for_a_network(tmp_path):
    attach(MODELS / "ru.msgpack", {"topics": np.arange(3)}, tmp_path / "other.msgpack")
    assert Language.open(tmp_path / "other.msgpack").lstm is None
