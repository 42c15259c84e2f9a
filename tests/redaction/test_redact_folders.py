import base64
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from foreword.cli.main import main

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, terminals or permissions")
PDF = b"%PDF-1.4\n\0\1\2\3" + bytes(range(256))


def run(*arguments):
    return CliRunner().invoke(main, ["redact", *arguments], catch_exceptions=False)


def write(files):
    for name, contents in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())


def tree(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_bytes().decode("cp1252") for path in files
    }


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_copy_has_every_file_that_could_be_redacted_and_no_other():
    write({"cases/a.txt": "N1 9GU", "cases/old/.b": "Hi", "cases/c.pdf": PDF, "cases/.git/x": "x"})
    result = run("cases", "--output", "safe")
    assert tree("safe") == {"a.txt": "N1", "old/.b": "Hi"}
    assert Path("cases/a.txt").read_text() == "N1 9GU"
    assert result.exit_code == 2
    assert "c.pdf: not a text file" in result.stderr
    assert result.stderr.endswith("Copied 2 files. Not copied: 1 file, named above.\n")


def test_a_name_that_one_file_marks_goes_from_all_and_from_their_names():
    write(
        {
            "cases/Müller/a.txt": "Müller rang 07700 900123.".encode("cp1252"),
            "cases/z.txt": "Dear Mr Müller, is it +44 7700 900123?",
        }
    )
    result = run("--personal", "cases", "-o", "safe")
    assert tree("safe") == {
        "[name 1]/a.txt": "[name 1] rang [phone 1].",
        "z.txt": "Dear Mr [name 1], is it [phone 1]?",
    }
    assert result.exit_code == 0
    assert "were not looked for" in result.stderr


def test_kinds():
    write({"a.txt": "Mr Lee, N1 9GU, a@example.org"})
    assert run("--kinds", "email, postcode", "a.txt").stdout == "Mr Lee, N1, [email 1]"
    assert "'colour' is not one of" in run("--kinds", "colour", "a.txt").stderr


def test_a_postcode_in_a_name():
    write({"in/N1 9GU.txt": "a", "in/N1_9GX.txt": "b", "in/N1 9GX.txt": "c", "in/E1 4NS/d": "d"})
    assert run("in", "-o", "out").exit_code == 0
    assert tree("out") == {"N1.txt": "a", "N1 (2).txt": "c", "N1 (3).txt": "b", "E1/d": "d"}
    result = run("--check", "in/E1 4NS/d")
    assert (result.exit_code, result.stdout) == (1, "in/E1 4NS/d: postcode in the name\n")
    assert "left 1 postcode in the name" in run("-i", "in/N1 9GU.txt").stderr


def test_a_copy_replaces_nothing_and_may_lie_inside():
    write({"a.txt": "N1 9GU", "b.txt": "E1 4NS"})
    for _ in range(2):
        assert run(".", "-o", "safe").exit_code == 0
    write({"safe/a.txt": "My own work"})
    assert "exists and differs" in run(".", "-o", "safe").stderr
    assert tree("safe") == {"a.txt": "My own work", "b.txt": "E1"}
    assert run(".", "-o", ".").exit_code == run("a.txt", "-o", ".").exit_code == 2
    assert Path("a.txt").read_text() == "N1 9GU"


def test_several_folders_keep_their_names():
    write({"x/a.txt": "N1 9GU", "y/a.txt": "E1 4NS", "b.txt": ""})
    run("x/", "y", "b.txt", "-o", "out")
    assert tree("out") == {"x/a.txt": "N1", "y/a.txt": "E1", "b.txt": ""}


@posix
def test_links_are_named_and_a_private_file_stays_private():
    write({"in/a.txt": "N1 9GU", "elsewhere.txt": "E1 4NS"})
    Path("in/a.txt").chmod(0o600)
    Path("in/link.txt").symlink_to("../elsewhere.txt")
    assert "link.txt: a link" in run("in", "-o", "out").stderr
    assert tree("out") == {"a.txt": "N1"}
    assert Path("out/a.txt").stat().st_mode & 0o777 == 0o600


def test_a_folder_in_place_and_checked():
    write({"in/a.csv": "Tee,S1,2GB\n", "in/b/c.txt": "N1 9GU"})
    assert "is a folder" in run("in").stderr
    assert run("-i", "in").exit_code == 0
    assert tree("in") == {"a.csv": "Tee,S1,2GB\n", "b/c.txt": "N1"}
    result = run("--check", "in")
    assert result.exit_code == 1
    assert result.stdout == f"{Path('in/a.csv')}:1:5: possible postcode\n"


@pytest.mark.parametrize("mode", [[], ["-i"], ["--check"], ["--diff"], ["-o", "out"]])
def test_mail_with_a_document_is_refused(mode):
    mail = b"Subject: N1 9GU\nContent-Transfer-Encoding: base64\n\n" + base64.encodebytes(PDF)
    write({"a.eml": mail})
    result = run(*mode, "a.eml")
    assert result.exit_code == 2
    assert "a.eml: an attached document on line 4 cannot be searched" in result.stderr
    assert tree(".") == {"a.eml": mail.decode()}


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
def test_the_diff_is_what_would_be_done():
    text = "Dear Mr Lee,\r\nsame\r\nLS6\r\n1AN and N1 9GU\r\nE1 4NS\r\n\r\nG12 8QQ"
    write({"a.txt": text, "clean.txt": "Nothing"})
    diff = run("--personal", "--diff", "a.txt", "clean.txt").stdout_bytes
    assert Path("a.txt").read_bytes() == text.encode()
    assert b"clean" not in diff
    wanted = run("--personal", "a.txt").stdout_bytes
    subprocess.run(["patch", "--binary", "a.txt"], input=diff, check=True, capture_output=True)
    assert Path("a.txt").read_bytes() == wanted


def test_the_hook_takes_a_name_that_starts_with_a_dash():
    hooks = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()
    _, _, *options = shlex.split(hooks.partition("entry:")[2].splitlines()[0])
    write({"-i.txt": "N1 9GU"})
    assert run(*options, "-i.txt").stdout == "-i.txt:1:1: postcode\n"


@posix
def test_a_long_run_shows_its_progress_on_a_terminal():
    import pty

    write({"in/a.txt": "N1 9GU"})
    script = (
        "from foreword.cli import main, redact_run; redact_run._LONG_RUN = 0; "
        "main.main(['redact', 'in', '-o', 'out'])"
    )
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TQDM_NCOLS": "80", "TQDM_NROWS": "24"}
    subprocess.run([sys.executable, "-c", script], stderr=theirs, env=environment, check=True)
    shown = os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    assert b"Redacting:" in shown
    assert b"Copied 1 file." in shown
