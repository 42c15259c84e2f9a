import re
from pathlib import Path

import pytest

from foreword.postcodes.redaction import redact


def cases(name):
    """Each line's text, and what should remain of it."""
    for line in Path(__file__).with_name(name).read_text("utf-8").split("\n"):
        if line and not line.startswith("## "):
            line = line.translate(str.maketrans("␤␍␉", "\n\r\t"))
            line = re.sub(r"<U\+(\w+)>", lambda match: chr(int(match[1], 16)), line)
            yield re.sub("[⟦⟧]", "", line), re.sub("⟦[^⟧]*⟧", "", line)


@pytest.mark.parametrize("name", ["postcodes.txt", "look-alikes.txt"])
def test_cases(name):
    wrong = {text: redact(text) for text, wanted in cases(name) if redact(text) != wanted}
    assert wrong == {}
