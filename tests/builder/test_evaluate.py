import json
from math import exp, log

import pytest
from click.testing import CliRunner

from corpora import babble, built, paragraphs
from foreword.ngram.model import Model
from foreword.prediction.predictor import Cursor
from foreword_builder.cli.main import main
from foreword_builder.retyping import Score, retype


def evaluate(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)])


def test_retyping_counts_keys_as_worked_out_by_hand():
    def offers(draft, cursor: Cursor):
        return {"": ["the", "a", "cat"], "sl": ["Sleeps"]}.get(cursor.typed, [])

    score = Score()
    retype("the cat sleeps\nok", offers, score)
    # "the " and "cat " each cost one key in place of four; "sleeps" three in place of six.
    assert score == Score(
        words=4,
        first=1,
        in_first_three=2,
        characters=17,
        keys_saved=9,
        shown=5,
        taken=3,
        right_case=2,
    )


def test_models_side_by_side(tmp_path):
    for name in ("large", "small"):
        (tmp_path / name).mkdir()
    large, small = built(tmp_path / "large", babble(3000)), built(tmp_path / "small", babble(12))
    text = babble(40, seed=5)
    (test := tmp_path / "test.md").write_text(text.replace("\n", "\n\n"))
    better, worse = json.loads(evaluate(test, "-m", large, "-m", small, "--json").stdout)
    assert better["words"] == worse["words"] == len(text.split())
    assert better["unknown"] == 0 < worse["unknown"]
    assert all(better[figure] > worse[figure] for figure in ("top1", "top3", "saved"))

    model = Model.open(large)
    ids = [model.id_of(token) for line in paragraphs(text) for token in line[1:]]
    ids.insert(0, ids[-1])
    surprise = [-log(model.distribution(ids[:n])[ids[n]]) for n in range(1, len(ids))]
    assert better["perplexity"] == pytest.approx(exp(sum(surprise) / len(surprise)), rel=1e-3)


def test_the_table_and_the_word_limit(tmp_path):
    (test := tmp_path / "test.txt").write_text("Thank you very much for all of your help.")
    heading, row = evaluate(test, "--words", 4).stdout.splitlines()
    assert heading.split()[:4] == ["model", "size", "words", "perplexity"]
    assert (row.split()[0], row.split()[3]) == ("en", "4")


def test_a_text_without_words_is_an_error(tmp_path):
    (test := tmp_path / "test.txt").write_text("12 34\n")
    done = evaluate(test)
    assert (done.exit_code, done.stderr) == (2, "Error: The test text has no words in it\n")


def test_decomposed_accents_and_no_break_spaces_change_nothing(tmp_path):
    (clean := tmp_path / "clean.txt").write_text("We met at the café today.\n", "utf-8")
    (odd := tmp_path / "odd.txt").write_text("We\xa0met at the cafe\u0301 today.\r\n", "utf-16")
    assert evaluate(odd).stdout == evaluate(clean).stdout != ""
