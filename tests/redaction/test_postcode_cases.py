import re
from pathlib import Path

import pytest

from foreword.redaction.planning import redact


def cases(name):
    """Each line's text, and what should remain of it."""
    for line in (Path(__file__).parent / name).read_text("utf-8").split("\n"):
        if line and not line.startswith("## "):
            line = line.translate(str.maketrans("␤␍␉", "\n\r\t"))
            line = re.sub(r"<U\+(\w+)>", lambda match: chr(int(match[1], 16)), line)
            yield re.sub("[⟦⟧]", "", line), re.sub("⟦[^⟧]*⟧", "", line)


@pytest.mark.parametrize("name", ["postcodes.txt", "look-alikes.txt"])
def test_cases(name):
    wrong = {text: redact(text) for text, wanted in cases(name) if redact(text) != wanted}
    assert wrong == {}


@pytest.mark.parametrize("style", ["outward", "full"])
def test_redacting_the_cases_again_changes_nothing(style):
    for text, _ in (*cases("postcodes.txt"), *cases("look-alikes.txt")):
        once = redact(text, style)
        assert redact(once, style) == once
