import json
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from click.testing import CliRunner

from foreword_builder.cli.main import main


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], []
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self.text.append(data)


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("en.txt").write_text("The cat sat on 2 mats, and a < b.\n", "utf-8")
    Path("Я &amp; {{ты}}.txt").write_text("Кошка сидела на ковре.\n", "utf-8")
    Path("empty.txt").touch()


def explore(*arguments, **options):
    return CliRunner().invoke(main, ["explore", *arguments], **options)


def test_the_page_shows_the_figures_and_needs_nothing_else():
    result = explore("en.txt", "Я &amp; {{ты}}.txt", "empty.txt", "-o", "a.html", "--json")
    figures, page = json.loads(result.stdout), Page("a.html")
    assert [source["words"] for source in figures["sources"]] == [8, 4, 0]
    assert {"Я &amp; {{ты}}.txt", "кошка сидела на", "on <number> mats", "12"} <= set(page.text)
    assert page.tags.count("polyline") == 3 * 4
    assert not {"script", "link", "img", "number"} & set(page.tags)
    assert all(link.startswith("#") for link in page.links)


@pytest.mark.parametrize("text", ["One", "...", "the"])
def test_the_smallest_corpus_has_a_page(text):
    assert explore("-", "-o", "a.html", "--drop-stop-words", "--stem", input=text).exit_code == 0
    assert "standard input" in Page("a.html").text


def test_the_program_writes_json_to_a_file_of_that_kind():
    program = "from foreword_builder.cli.main import main; main()"
    subprocess.run([sys.executable, "-c", program, "explore", "en.txt", "-o", "a.json"], check=True)
    assert json.loads(Path("a.json").read_bytes()) == json.loads(explore("en.txt", "--json").stdout)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("en.txt", "-o REPORT.html"),
        ("empty.txt -o a.html", "empty.txt"),
        ("en.txt -o en.txt", "would replace"),
        ("en.txt -o nowhere/a.html", "nowhere"),
        ("en.txt --sample 0 -o a.html", "--sample"),
        ("en.txt --sample nan -o a.html", "--sample"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(arguments, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = explore(*arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_without_the_extra_only_the_page_is_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "jinja2", None)
    monkeypatch.delitem(sys.modules, "foreword_builder.explore.page", raising=False)
    assert "pip install jinja2" in explore("en.txt", "-o", "a.html").stderr
    assert explore("en.txt", "--json").exit_code == 0


def test_a_report_saved_in_the_folder_is_not_read_the_next_time():
    first = explore(".", "-o", "report.html", "--json")
    second = explore(".", "--json")
    assert json.loads(second.stdout)["sources"] == json.loads(first.stdout)["sources"]
