import codecs
import random

import chardet
import pytest

from foreword.errors import ForewordError
from foreword.text.decoding import _ENCODINGS, decode, encoding_of

ENGLISH = "The café’s “special” costs £5 – a naïve price for this part of town.\r\n"
RUSSIAN = "Вчера мы долго гуляли по городу, а потом пили чай и говорили о книгах.\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
SAVED = [
    *((text, encoding) for text in (ENGLISH, RUSSIAN) for encoding in UNICODE),
    (ENGLISH, "cp1252"),
    (RUSSIAN, "cp1251"),
    (RUSSIAN, "koi8-r"),
    ("Příliš žluťoučký kůň úpěl ďábelské ódy, když šel večer domů.\n", "cp1250"),
    ("Plain words.\n", "ascii"),
    ("", "utf-8"),
]


@pytest.mark.parametrize(("text", "encoding"), SAVED)
def test_text_is_read_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding), "notes.txt") == text


@pytest.mark.parametrize(("text", "encoding"), SAVED)
def test_the_answer_is_that_of_chardets_public_function(text, encoding):
    data = text.encode(encoding)
    public = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    assert codecs.lookup(encoding_of(data, "notes.txt")).name == codecs.lookup(public).name


def test_the_end_of_a_long_file_counts():
    text = "Plain words. " * 100_000 + "Fin de la journée."
    assert decode(text.encode(), "long.txt") == text


def test_binary_data_is_refused_by_name():
    with pytest.raises(ForewordError, match=r"photo\.txt: not a text file"):
        decode(random.Random(0).randbytes(4000), "photo.txt")


@pytest.mark.parametrize("text", ["\x1b[31mFailed\x1b[0m\n", "The end.\r\n\x1a"])
def test_colour_codes_and_ctrl_z_are_text(text):
    assert decode(text.encode(), "log.txt") == text
