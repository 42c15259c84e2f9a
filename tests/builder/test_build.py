import errno
import gzip
import json
import os
import signal
import subprocess
import sys
import tempfile
import time

import numpy as np
import pytest
from click.testing import CliRunner

from corpora import babble, built, contexts_in, made_up_words, model_of
from foreword.errors import ForewordError
from foreword.ngram.model import Model
from foreword.text.tokens import BLOCKED
from foreword_builder import corpus, vocabulary
from foreword_builder.build import Options, build
from foreword_builder.cli.main import main
from foreword_builder.corpus import Source
from foreword_builder.ngrams import partitions
from foreword_builder.resources import LEAST_MEMORY, Resources

PROGRAM = [sys.executable, "-c", "from foreword_builder.cli.main import main; main()"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("We like green tea.\n")
    return tmp_path


def run(command, **options):
    return CliRunner().invoke(main, command, catch_exceptions=False, **options)


def best_after(model, context):
    probabilities = model.distribution([model.id_of(word) for word in context.split()])
    return model.spelling((probabilities * model.offerable).argmax())


def test_build_and_info(folder):
    result = run("build a.txt -o m --language en-GB --order 3")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Reading: 100%" in result.stderr
    assert best_after(Model.open("m"), "like green") == "tea"
    facts = json.loads(run("info m --json").stdout)
    assert (facts["language"], facts["order"], facts["corpus_tokens"]) == ("en-GB", 3, 6)
    assert (facts["words_offered"], facts["ngrams"]) == (4, {"2": 6, "3": 5})
    assert "en-GB" in run("info m").stdout


def test_standard_input_through_the_real_program(folder):
    packed = gzip.compress((folder / "a.txt").read_bytes())
    command = [*PROGRAM, "build", "-", "-qo", "piped"]
    done = subprocess.run(command, input=packed, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    run("build a.txt -o named")
    assert (folder / "piped").read_bytes() == (folder / "named").read_bytes()


@pytest.mark.parametrize("order", [2, 5])
@pytest.mark.parametrize("text", ["word", "word word word word word word", "λόγος.\n"])
def test_the_tiniest_corpus_gives_a_usable_model(tmp_path, text, order):
    assert best_after(model_of(tmp_path, text, order=order), "<p>") == text.split()[0].strip(".")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name a file"),
        ("missing.txt", "missing.txt"),
        ("empty", "no prose files"),
        ("marks.txt", "no words"),
        ("a.txt --sample 1e-9", "no words in this sample"),
        ("a.txt --sample 0", "sample"),
        ("a.txt --sample nan", "sample"),
        ("a.txt --seed -1", "seed"),
        ("a.txt --order 6", "from 2 to 5"),
        ("a.txt --max-size large", "such as"),
        ("a.txt --max-size 25", "at least 10KB"),
        ("a.txt --memory 10MB", "at least 50MB"),
        ("a.txt --vocabulary 0", "vocabulary"),
        ("a.txt --cores 0", "core"),
        ("a.txt --language English", "code such as"),
        ("--weight 0 a.txt", "a.txt: a weight"),
        ("a.txt --weight nan marks.txt", "marks.txt: a weight"),
        ("a.txt -o a.txt", "overwritten"),
        (". -o a.txt", "overwritten"),
        ("a.txt --block marks.txt -o marks.txt", "overwritten"),
        ("a.txt -o nowhere/m", "nowhere"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(folder, arguments, cause):
    (folder / "empty").mkdir()
    (folder / "marks.txt").write_text("1, 2, 3 ...")
    (folder / "m").write_text("the old model")
    before = {path: path.is_file() and path.read_bytes() for path in folder.iterdir()}
    result = run(f"build -o m {arguments}")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert {path: path.is_file() and path.read_bytes() for path in folder.iterdir()} == before


def test_weights_decide_and_are_relative(tmp_path):
    tea, coffee = "We like tea.\n" * 9 + babble(50), "We like coffee.\n" * 4
    assert best_after(model_of(tmp_path, tea, coffee), "<p> we like") == "tea"
    assert best_after(model_of(tmp_path, tea, (coffee, 10)), "<p> we like") == "coffee"
    files = {built(tmp_path, (tea, k), (coffee, 10 * k)).read_bytes() for k in (1, 0.007, 300)}
    assert len(files) == 1


def test_blocked_words_are_context_and_are_not_stored(folder):
    (folder / "a.txt").write_text("Ask Zoë today.\nIt is Zoë’s turn.\nOh f*ck off.\n")
    (folder / "list").write_text("ZOË\r\n", "utf-16")
    run("build a.txt -o m --block list")
    model = Model.open("m")
    assert not [word for word in model.words if word.startswith(("zo", "f"))]
    assert best_after(model, f"ask {BLOCKED}") == "today"


def test_rare_words_count_as_unknown(tmp_path):
    model = model_of(tmp_path, "a b c d e\n" * 3 + "a rare e\na scarce e\n", vocabulary=10)
    assert [word for word in model.words if word.isalpha()] == list("abcde")
    assert model.frequency[model.unknown] == pytest.approx(2 / 26, rel=0.01)
    assert best_after(model, "a unheard") == "e"


def test_common_words_survive_a_census_that_forgets(tmp_path, monkeypatch):
    text = "".join(f"We saw {word} there.\n" for word in made_up_words(3000))
    monkeypatch.setattr(corpus, "BLOCK", 4000)
    monkeypatch.setattr(vocabulary, "_LEAST_FORMS", 300)
    model = model_of(tmp_path, text, vocabulary=20)
    assert model.corpus_tokens == 6 * 3000
    assert model.frequency[model.id_of("saw")] == pytest.approx(1 / 6, rel=0.01)


def test_the_bytes_do_not_depend_on_cores_or_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "BLOCK", 4000)
    monkeypatch.setattr(partitions, "SHARD_SIZE", 400)
    sources = [Source(tmp_path / "a.txt"), Source(tmp_path / "b.txt", 0.37)]
    for seed, source in enumerate(sources):
        source.path.write_text(babble(1500, words=400, seed=seed))
    files = set()
    for using in (Resources(cores=1), Resources(10**9, cores=3), Resources(LEAST_MEMORY, cores=2)):
        build(sources, tmp_path / "m", Options(max_size=40_000, sample=0.8, seed=3), using)
        files.add((tmp_path / "m").read_bytes())
    assert len(files) == 1
    assert sorted(os.listdir(tmp_path)) == ["a.txt", "b.txt", "m"]


def test_a_full_disk_is_named_and_leaves_nothing(folder, monkeypatch):
    class Full:
        seek = close = staticmethod(lambda *_: 0)

        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: Full())
    result = run("build a.txt -o m --memory 1GB")
    assert f"temporary files in {folder}: No space left" in result.stderr
    assert os.listdir(folder) == ["a.txt"]


def test_a_part_that_cannot_fit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(Resources, "working_memory", 100_000)
    with pytest.raises(ForewordError, match=r"needs \d+GB"):
        built(tmp_path, "again " * 5000)


@pytest.mark.skipif(os.name == "nt", reason="sends a signal to a process group")
@pytest.mark.parametrize("how", ["Ctrl-C", "kill"])
def test_a_stopped_build_leaves_no_file_and_no_process(folder, how):
    (folder / "m").write_text("the old model")
    command = [*PROGRAM, "build", "-", "-qo", "m", "--memory", "1GB", "--cores", "2"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        process.stdin.write(b"Words without end.\n" * (corpus.BLOCK // 2))
        if how == "kill":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT)
            time.sleep(0.05)
        _, said = process.communicate(timeout=60)  # ends only once every worker has gone
    assert process.returncode != 0
    assert how == "kill" or said.strip() == b"Aborted!"
    assert sorted(os.listdir(folder)) == ["a.txt", "m"]
    assert (folder / "m").read_text() == "the old model"


def read_arpa(text):
    """Each n-gram's log probability and back-off weight."""
    header, *sections, end = text.split("\n\n")
    assert end == "\\end\\\n"
    entries = {}
    for order, section in enumerate(sections, start=1):
        title, *lines = section.splitlines()
        assert title == f"\\{order}-grams:"
        assert header.splitlines()[order] == f"ngram {order}={len(lines)}"
        for line in lines:
            probability, words, backoff, *_ = [*line.split("\t"), 0]
            entries[tuple(words.split(" "))] = float(probability), float(backoff)
    return entries


@pytest.mark.parametrize(("order", "max_size"), [(2, 10**6), (4, 10**6), (5, 20_000)])
def test_arpa_gives_the_same_probabilities(tmp_path, order, max_size):
    path = built(tmp_path, babble(800), order=order, max_size=max_size, vocabulary=50)
    model, arpa = Model.open(path), read_arpa(run(["export", str(path)]).stdout)
    assert all(ngram[1:] in arpa and ngram[:-1] in arpa for ngram in arpa if len(ngram) > 1)

    def score(ngram):
        if ngram in arpa:
            return arpa[ngram][0]
        return arpa.get(ngram[:-1], (0, 0))[1] + score(ngram[1:])

    names = [{"<unknown>": "<unk>", "<p>": "</s>"}.get(word, word) for word in model.words]
    for context in contexts_in(babble(40, seed=1), order - 1):
        ids = list(map(model.id_of, context))
        named = [names[word].replace("</s>", "<s>") for word in ids]
        scores = [score((*named, name)) for name in names]
        np.testing.assert_allclose(scores, np.log10(model.distribution(ids)), atol=1e-5)


def test_export_does_not_overwrite_its_model(folder):
    run("build a.txt -o m")
    assert "overwritten" in run("export m -o m").stderr
    assert run("export m -o m.arpa").exit_code == 0
    assert (folder / "m.arpa").read_text("utf-8") == run("export m").stdout
