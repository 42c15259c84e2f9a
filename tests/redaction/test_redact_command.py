import codecs
import os
import random
import subprocess
import sys

import pytest
from click.testing import CliRunner

from foreword.atomic import atomic_write
from foreword.cli.main import main
from foreword.errors import ForewordError
from foreword.redaction import files

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or permissions")


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, ["redact", *map(str, arguments)], stdin, catch_exceptions=False)


@pytest.fixture
def letter(tmp_path):
    path = tmp_path / "100% #1 письмо.TXT"
    path.write_bytes(b"To N1 9GU\r\n")
    return path


def test_the_real_program_filters_without_heavy_imports():
    command = [sys.executable, "-X", "importtime", "-m", "foreword", "redact"]
    done = subprocess.run(command, input="é N1 9GU\r\n".encode(), capture_output=True, check=True)
    assert done.stdout == "é N1\r\n".encode()
    imported = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert imported.isdisjoint({"pygls", "lsprotocol", "nltk", "numpy"})


def test_files_go_to_standard_output(letter):
    result = run("--style", "full", letter, "-", stdin="#de14ab\n")
    assert result.stdout_bytes == b"To [postcode]\r\n#de14ab\n"
    assert (result.exit_code, result.stderr) == (0, "<stdin>: left 1 look-alike on line 1\n")
    assert letter.read_bytes() == b"To N1 9GU\r\n"


def test_check_lists_places_and_not_postcodes(letter):
    letter.write_text("N1 9GU\n\n😀 é E1\n4NS, m11ae\n", "utf-8-sig")
    result = run("--check", letter)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        f"{letter}:{at}: postcode" for at in ("1:1", "3:5", "4:6")
    ]


def test_check_passes_look_alikes():
    result = run("--check", stdin="An M1 8GB laptop")
    assert (result.exit_code, result.stdout) == (0, "")


@pytest.mark.parametrize(
    ("mark", "encoding", "words"),
    [
        (b"", "utf-8", "Cafe\u0301 😀 \x1a"),
        (codecs.BOM_UTF8, "utf-8", "Café"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "Привет 😀"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "Привет"),
        (b"", "utf-16-le", "Café"),
        (b"", "utf-16-be", "Café"),
        (codecs.BOM_UTF32_LE, "utf-32-le", "Café"),
        (codecs.BOM_UTF32_BE, "utf-32-be", "Café"),
        (b"", "cp1250", "Żółć"),
        (b"", "cp1251", "Привет"),
        (b"", "cp1252", "“£5” café"),
        (b"", "cp1253", "Καλημέρα"),
        (b"", "cp1255", "שלום"),
        (b"", "cp1257", "Ačiū"),
        (b"\x81\x8d", "utf-8", "Café"),
    ],
)
def test_in_place_keeps_every_other_byte(letter, mark, encoding, words):
    def saved(text):
        return mark + text.encode(encoding, "surrogatepass")

    letter.write_bytes(saved(f"{words} N1\u00a09GU\r\nor E1–4NS\n{words}\rG12\r\n8QQ"))
    assert run("--in-place", letter).stderr == f"{letter}: redacted 3 postcodes\n"
    assert letter.read_bytes() == saved(f"{words} N1\r\nor E1\n{words}\rG12")


def test_a_double_byte_character_may_end_in_a_letter():
    assert run(stdin="電話番号はN1 9GU、アN1 9GU".encode("cp932")).stdout_bytes == (
        "電話番号はN1、アN1".encode("cp932")
    )


def test_a_clean_file_is_not_touched(letter):
    letter.write_bytes(b"")
    before = letter.stat()
    assert run("--in-place", letter).exit_code == 0
    assert (letter.stat().st_ino, letter.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@posix
def test_in_place_follows_a_link_and_keeps_permissions(letter):
    letter.chmod(0o640)
    link = letter.with_name("link")
    link.symlink_to(letter)
    assert run("--in-place", link).exit_code == 0
    assert link.is_symlink()
    assert (letter.read_bytes(), letter.stat().st_mode & 0o777) == (b"To N1\r\n", 0o640)
    assert set(letter.parent.iterdir()) == {letter, link}


@posix
def test_hard_links_are_refused(letter):
    letter.with_name("twin").hardlink_to(letter)
    result = run("--in-place", letter)
    assert (result.exit_code, letter.read_bytes()) == (2, b"To N1 9GU\r\n")
    assert "hard links" in result.stderr


@posix
def test_a_read_only_file_stays_read_only(letter):
    letter.chmod(0o444)
    result = run("--in-place", letter)
    wanted = (0, b"To N1\r\n") if os.geteuid() == 0 else (2, b"To N1 9GU\r\n")
    assert (result.exit_code, letter.read_bytes()) == wanted
    assert letter.stat().st_mode & 0o777 == 0o444


@posix
@pytest.mark.parametrize(("mode", "cause"), [("--check", "pipe"), ("-i", "not a regular file")])
def test_an_idle_named_pipe_is_not_waited_for(tmp_path, mode, cause):
    os.mkfifo(tmp_path / "idle")
    result = run(mode, tmp_path / "idle")
    assert result.exit_code == 2
    assert cause in result.stderr.removeprefix(f"Error: {tmp_path}")


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (None, "No such file"),
        (random.Random(0).randbytes(3000) + b" N1 9GU ", "not a text file"),
        (b"%PDF-1.3\nstream\n[(N1 9)20(GU)] TJ\nendstream\n", "not a text file"),
        ("N1 9GU".encode("utf-16") + b"x", "damaged utf-16|not a text file"),
        (b"A long log.\n" * 99 + "To N1 9GU\n".encode("utf-16-le"), "partly UTF-16"),
    ],
    ids=["missing", "binary", "pdf", "cut", "mixed"],
)
def test_a_bad_file_is_named_and_the_rest_are_redacted(letter, contents, cause):
    bad = letter.with_name("bad")
    if contents:
        bad.write_bytes(contents)
    result = run("--in-place", bad, letter)
    assert result.exit_code == 2
    assert result.stderr.startswith(f"Error: {bad}: ")
    assert any(words in result.stderr for words in cause.split("|"))
    assert letter.read_bytes() == b"To N1\r\n"
    assert not contents or bad.read_bytes() == contents


def test_input_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 5)
    result = run(stdin="To N1 9GU")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "larger than" in result.stderr


@pytest.mark.parametrize("arguments", [["--in-place"], ["--in-place", "--check", "notes.txt"]])
def test_impossible_options(arguments):
    result = run(*arguments)
    assert result.exit_code == 2
    assert "--in-place" in result.stderr


def test_a_file_saved_meanwhile_is_not_overwritten(letter):
    when_read = letter.stat()
    letter.write_bytes(b"Newer and longer text")
    with pytest.raises(ForewordError, match="changed"):
        files.rewrite(letter, b"To N1\r\n", when_read)
    assert letter.read_bytes() == b"Newer and longer text"


def test_ctrl_c_leaves_the_old_file_and_no_other(letter):
    def interrupted():
        with atomic_write(letter) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert list(letter.parent.iterdir()) == [letter]
    assert letter.read_bytes() == b"To N1 9GU\r\n"
