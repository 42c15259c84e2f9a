"""`foreword similar`."""

import json
import math
import os
import unicodedata
from pathlib import Path

import pytest
from click.testing import CliRunner

from foreword.cli.main import main
from notes import BREAD, CATS, KITTENS, STARS, write


def run(*arguments):
    return CliRunner().invoke(main, ["similar", *map(str, arguments)])


def matches(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_list(folder):
    write(folder, {"cats.md": CATS, "pets/k.md": f"# Kit\x1b[2Jtens\n\n{KITTENS}", "b.txt": BREAD})
    assert run("cats.md").output.startswith("Nothing is similar to cats.md in its own folder")
    assert matches("cats.md") == matches("cats.md", "--in", ".", "--exclude", "pets") == []

    [match] = matches(folder / "cats.md", "--in", ".")
    assert list(match) == ["path", "title", "score", "terms"]
    assert Path(match["path"]) == Path("pets/k.md")
    output = run("cats.md", "--in", "pets").output
    assert "\x1b" not in output
    assert f"({Path('pets/k.md')})\n" in output


def test_ten_by_default_and_never_the_file_itself(folder):
    write(folder, {f"{n:02}.md": CATS for n in range(13)})
    assert [match["title"] for match in matches("01.md")[:2]] == ["00", "02"]
    assert (len(matches("01.md")), len(matches("01.md", "--limit", 20))) == (10, 12)


@pytest.mark.parametrize("method", ["tfidf", "counts"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1251"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
)
def test_files_as_people_save_them(folder, save, method):
    one = "# Зимний лес\n\nВ зимнем лесу живёт ёж, и каждый вечер он ищет тёплый дом под ёлкой.\n"
    two = "# Тёплый дом\n\nЁж нашёл тёплый дом в лесу и спокойно проспал там весь зимний месяц.\n"
    write(folder, {"a/1.md": one, "a/2.md": two, "b/1 #%.MD": save(one), "b/2.MD": save(two)})
    [clean], [saved] = (matches(name, "--method", method) for name in ("a/1.md", "b/1 #%.MD"))
    assert saved == clean | {"path": str(Path("b/2.MD"))}


def test_the_textbook_method(folder):
    files = {
        "a.txt": "The cats, 2 CATS and a well-known dog. Unique 1,000.",
        "b.txt": "A cat; dogs, dog! Bird bird, 1,000 well known.",
        "c.txt": STARS,
    }
    write(folder, files)
    [match] = matches("a.txt", "--method", "counts")
    # cat 2, dog 1 against cat 1, dog 2, bird 2; every other term occurs once
    assert match["score"] == pytest.approx(4 / math.sqrt(5 * 9), abs=1e-12)
    assert sorted(match["terms"]) == ["cats", "dog"]


def test_bad_input_gets_one_line(folder, monkeypatch):
    write(folder, {"a.md": CATS, "binary.txt": bytes(range(256)) * 8, "huge.txt": ""})
    os.truncate("huge.txt", 50_000_000)
    assert run("binary.txt").stderr == "Error: binary.txt: not a text file\n"
    assert run("huge.txt").stderr == "Error: huge.txt: larger than the limit of 10 MB\n"
    assert run("a.md").stderr == "Files over 10 MB are not indexed: huge.txt.\n"
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    for arguments in (["a.md"], ["a.md", "--in", "."]):
        result = run(*arguments)
        assert (result.exit_code, "home" in result.stderr) == (2, True)
