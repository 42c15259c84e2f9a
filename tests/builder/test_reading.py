import bz2
import gzip
import lzma
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.errors import ForewordError
from foreword.text.bulk import Encoder
from foreword.text.tokens import tokenize
from foreword_builder import corpus
from foreword_builder.corpus import read_prose, size_of

ENGLISH = "The café didn’t open until noon.\nSo we walked to the naïve painter’s house.\n"
RUSSIAN = "Мы ещё не знали, что будет дальше.\nНо утром всё стало ясно, и мы пошли домой.\n"


def tokens_in(path, **options):
    return tokenize("".join(read_prose(path, **options)))


@pytest.mark.parametrize(
    ("text", "name", "save"),
    [
        (ENGLISH, "a.txt.gz", lambda text: gzip.compress(text.encode())),
        (ENGLISH, "A.TXT.BZ2", lambda text: bz2.compress(text.encode())),
        (ENGLISH, "a.txt.xz", lambda text: lzma.compress(text.encode("utf-16"))),
        (ENGLISH, "50% #é.txt", lambda text: text.encode("utf-8-sig")),
        (ENGLISH, "a.txt", lambda text: text.encode("cp1252")),
        (ENGLISH, "a.txt", lambda text: text.encode("utf-16-le")),
        (ENGLISH, "a.txt", lambda text: text.replace("\n", "\r\n").encode()),
        (ENGLISH, "a.txt", lambda text: text.replace("\n", "\r").encode()),
        (ENGLISH, "a.txt", lambda text: text.replace(" to", "\0 to\0\0").encode() + b"\x1a"),
        (ENGLISH, "a.txt", lambda text: unicodedata.normalize("NFD", text).encode()),
        (RUSSIAN, "a.txt", lambda text: text.encode("cp1251")),
        (RUSSIAN, "a.txt", lambda text: text.encode("koi8-r")),
        (RUSSIAN, "a.txt", lambda text: text.encode("utf-32")),
        (RUSSIAN, "a.txt", lambda text: text.encode() + bytes(500)),
        (RUSSIAN, "a.txt", lambda text: unicodedata.normalize("NFD", text).encode()),
    ],
)
@pytest.mark.parametrize("by_folder", [False, True])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text, name, save, by_folder):
    (tmp_path / name).write_bytes(save(text))
    assert tokens_in(tmp_path if by_folder else tmp_path / name) == tokenize(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_reads_and_blocks_may_end_anywhere(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(corpus, "_READ", 301)
    monkeypatch.setattr(corpus, "BLOCK", 1000)
    text = "Nothing but ASCII at first.\n" * 50 + ENGLISH * 100
    (tmp_path / "a.txt").write_text(text, encoding, newline="\r\n")
    assert tokens_in(tmp_path) == tokenize(text)


def test_one_long_line_is_cut_between_words(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "BLOCK", 1000)
    (tmp_path / "a.txt").write_text("elephant " * 1000)
    blocks = list(read_prose(tmp_path))
    assert max(map(len, blocks)) <= 1500
    assert "".join(blocks).split() == ["elephant"] * 1000


def test_markup_is_left_out_also_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "BLOCK", 200)
    code = "```\n" + "print(code)\n\n" * 100 + "```\n"
    (tmp_path / "a.MD").write_text(f"# Title\n\nSome **bold**\nwords.\n\n{code}\nThe end.\n")
    (tmp_path / "b.tex.gz").write_bytes(gzip.compress(rb"An \emph{idea}. % remark"))
    assert tokens_in(tmp_path) == tokenize("Title\nSome bold words.\nThe end.\nAn idea.")


def test_a_generated_page_is_read_only_when_it_is_named(tmp_path, caplog):
    (tmp_path / "a.html").write_text("<p>Written.</p>")
    (tmp_path / "b.html").write_text('<meta name="generator" content="pandoc"><p>Rendered.</p>')
    assert tokens_in(tmp_path) == tokenize("Written.")
    assert "b.html: generated" in caplog.text
    assert tokens_in(tmp_path / "b.html") == tokenize("Rendered.")


def test_large_plain_text_may_be_wrapped_or_not_and_keeps_no_secrets(tmp_path):
    paragraph = "We walked along the river and talked about all the things that we had seen " * 4
    text = f"{paragraph}there.\n" * 300 + "My password: swordfish\n"
    (tmp_path / "lines.txt").write_text(text)
    wrapped = "\n\n".join(textwrap.fill(line) for line in text.splitlines())
    (tmp_path / "wrapped.txt").write_text(wrapped)
    expected = tokenize(text.replace("swordfish", "\ufffc"))
    assert tokens_in(tmp_path / "lines.txt") == tokens_in(tmp_path / "wrapped.txt") == expected


def test_a_folder_gives_its_prose_files_in_order(tmp_path, caplog):
    files = {
        "b/c.md": b"Second.",
        "a.txt": b"First.",
        "a.py": b"code",
        ".hidden/a.txt": b"hidden",
        ".gitignore": b"private*",
        "b/private.md": b"ignored",
        "image.txt": b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4,
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    sizes = []
    assert tokens_in(tmp_path, progress=sizes.append) == tokenize("First.\nSecond.")
    assert sum(sizes) == size_of(tmp_path)
    assert "image.txt: not a text file" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt.xz", lzma.compress(ENGLISH.encode())[:-20], "damaged or cut short"),
        ("a.txt.gz", gzip.compress(ENGLISH.encode())[:12] + bytes(50), "damaged or cut short"),
        ("a.tar.gz", gzip.compress(b"text"), "unpack"),
        ("a.ZIP", b"PK", "unpack"),
        ("a.txt", bytes(range(256)) * 4, "not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_itself_and_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ForewordError, match=f"{name}: .*{cause}"):
        tokens_in(tmp_path / name)


def test_a_sample_draws_each_line_by_itself(tmp_path):
    (tmp_path / "a.txt").write_text(
        "The same line.\n" * 5000 + "".join(f"N{n}.\n" for n in range(5000))
    )
    one, again, other = ("".join(read_prose(tmp_path, 0.2, seed)) for seed in (1, 1, 2))
    assert one == again != other
    assert 900 < one.count("same") < 1100
    assert 900 < one.count("N") < 1100


PIECES = st.sampled_from([*"ab1.,?!-)*Я \n\t\0\x1a\x1f\xa0\u2028\ud800", "\x1b[0m"])


@given(st.lists(st.lists(PIECES, max_size=60).map("".join), max_size=4))
def test_the_bulk_encoder_agrees_with_the_tokeniser(texts):
    encoder = Encoder()
    for text in texts:
        assert [encoder.words[n] for n in encoder.encode(text)] == tokenize(text)


def test_chunks_that_differ_in_one_byte_stay_apart():
    stem = "abcdefghijklmnopqrstuvwxyzabcdefgh"
    words = [
        stem[:n] + c + stem[n + 1 : end] for end in range(1, 34) for n in range(end) for c in stem
    ]
    encoder = Encoder()
    for text in (" ".join(words[::7]), " ".join(words)):
        assert [encoder.words[n] for n in encoder.encode(text)] == tokenize(text)
