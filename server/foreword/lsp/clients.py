"""When an editor should open its list of words unasked."""

import regex
from lsprotocol import types

from foreword.text.markup import Markup, after_marker

# In these, an open list leaves Enter alone. In others, VS Code without our extension among them,
# a list that opened at each space would turn "Hello " and Enter into "Hello the".
_KEEP_ENTER = ("foreword", "helix", "neovim")

# Read backwards from the cursor, so a long line costs nothing.
_INSIDE_A_WORD = regex.compile(r"(?r)[\p{L}\p{M}]['’-]?")
_BEFORE_A_WORD = regex.compile(r"(?r)[^\s|] ")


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
