"""When an editor should open its list of words unasked."""

from time import monotonic

import regex
from lsprotocol import types

from foreword.text.markup import Markup, after_marker

# In these, an open list leaves Enter alone. In others, VS Code and Neovim without our plugins among
# them, a list that opened at each space would turn "Hello " and Enter into "Hello the".
_KEEP_ENTER = ("foreword", "helix")

_TYPING_PAUSE = 2.0  # seconds; editors that open a list by themselves do so well within this

# Read backwards from the cursor, so a long line costs nothing.
_INSIDE_A_WORD = regex.compile(r"(?r)[\p{L}\p{M}]['’-]?")
_BEFORE_A_WORD = regex.compile(r"(?r)[^\s|] ")


class ListRequests:
    """Tells a list that the writer asked for from one that the editor opens as they type.

    The protocol calls both "invoked". But an editor asks once, and soon after a key.
    """

    def __init__(self) -> None:
        self._changed_at = 0.0
        self._last_place: object = None

    def text_changed(self) -> None:
        self._changed_at, self._last_place = monotonic(), None

    def is_asked(self, place: object, trigger_kind: int) -> bool:
        """Call this once for each request."""
        is_repeated, self._last_place = place == self._last_place, place
        is_invoked = trigger_kind == types.CompletionTriggerKind.Invoked
        return is_invoked and (is_repeated or monotonic() - self._changed_at > _TYPING_PAUSE)


def trigger_characters(client: types.ClientInfo | None) -> list[str]:
    """A space brings the next word; the others would close the list in the middle of a word."""
    name = client.name.lower() if client else ""
    return [" ", "'", "’", "-"] if name.startswith(_KEEP_ENTER) else []


def invites_list(line_before_cursor: str) -> bool:
    """Whether a trigger character just typed should open the list.

    Not after indentation, a list marker, a table's bar or a second space, where Tab or Enter
    comes next, nor after a dash or an opening quote.
    """
    if _INSIDE_A_WORD.match(line_before_cursor):
        return True
    return bool(_BEFORE_A_WORD.match(line_before_cursor)) and not any(
        after_marker(line_before_cursor, markup) for markup in Markup
    )
