"""The text that the large model is given: the prose before the cursor, less what is private."""

import re
from functools import lru_cache

from foreword.prediction.blocklist import Blocklist
from foreword.text.tokens import BLOCKED, OPAQUE, fold, split, tokens

_STAND_IN = "X"  # It reads as a name, which keeps the sentence's grammar whole.
_LONG_NUMBER = re.compile(r"(?:\d\D?){5}|[\ud800-\udfff]")  # or a character that is no text
_EDGES = re.compile(r"""([(\["“]*).*?([)\]"”.,;:!?]*)""", re.DOTALL)
_LONGEST_ENTRY = 12  # chunks


def screened(prose: str, blocklist: Blocklist) -> str:
    """`prose`, one paragraph a line, with stand-ins for secrets, profanity and blocked words."""
    lines = []
    for line in prose.split("\n"):
        written = line.split()
        chunks = [*map(_screened, written)]
        for index in blocklist.suspects(written):
            before = [*map(fold, tokens(" ".join(written[:index][-_LONGEST_ENTRY:])))]
            if blocklist.blocks(before, written[index]):
                chunks[index] = _stand_in(written[index])
        lines.append(" ".join(chunks))
    return "\n".join(lines) + " " * (bool(lines[-1]) and prose[-1].isspace())


@lru_cache(maxsize=4096)
def _screened(chunk: str) -> str:
    found = split(chunk)
    is_private = OPAQUE in found or BLOCKED in found or _LONG_NUMBER.search(chunk)
    return _stand_in(chunk) if is_private else chunk


def _stand_in(chunk: str) -> str:
    edges = _EDGES.fullmatch(chunk)
    assert edges
    return edges[1] + _STAND_IN + edges[2]
