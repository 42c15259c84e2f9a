import json
import subprocess
import sys


def predict(*arguments, flags=()):
    command = [sys.executable, *flags, "-m", "foreword", "predict", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_json_is_best_first_and_imports_stay_light():
    done = predict("Thank you very ", "--json", flags=["-X", "importtime"])
    found = json.loads(done.stdout)
    assert found[0]["word"] == "much"
    assert 1 >= found[0]["probability"] > found[1]["probability"] > 0
    assert "numpy" in done.stderr
    assert "pygls" not in done.stderr
    assert "nltk" not in done.stderr


def test_a_last_word_is_completed():
    assert predict("We flew to Lond").stdout.split()[1] == "London"


def test_a_bad_model_is_one_line(tmp_path):
    (model := tmp_path / "model.msgpack").write_text("not a model at all, just text")
    done = predict("Hello ", "--model", str(model))
    assert (done.returncode, done.stderr) == (2, f"Error: {model}: not a Foreword model\n")
