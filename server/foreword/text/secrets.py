"""Hides the secrets that only their context gives away, such as "password: swordfish".

The tokeniser deals with those that look like secrets by themselves.
"""

import re

from foreword.text.rules import rewrite, rule
from foreword.text.tokens import HIDDEN

_PHRASES = (
    r"pass ?phrase|(?:seed|recovery|secret) (?:phrase|words)|mnemonic"
    r"|(?:кодовая|секретная|парольная) фраза"
)
_NAMES = (
    rf"{_PHRASES}|pass(?:word|wd|code)s?|\b(?:pwd|pw|psk|pin)|credentials"
    r"|(?:api|access|secret|private|licen[cs]e|product|recovery|wi-?fi|ssh)[ _-]?key"
    r"|(?:api|access|auth|bearer|refresh)[ _-]?token|client[ _-]?secret"
    r"|(?:access|door|alarm|security|recovery|pin) code|security answer|code ?word"
    r"|парол[ьи]|\bпин(?:-код)?|код доступа|кодовое слово|(?:секретный|закрытый) ключ|ключ api"
)
# These name a secret in "token: abc", and not in "here is the secret: practice".
_EVERYDAY_NAMES = r"(?<!\bthe )(?<!\ba )(?<!\bmy )(?<!\bone )(?:token|secret|\bpass|токен|секрет)"
_WHOSE = r"(?: (?:for|to|of|on|at|от|для|к|на)(?: [^\s:=]{1,30}){1,3}?| \([^()]{1,30}\))?"
_LABEL = re.compile(rf"(?:(?P<name>{_NAMES}){_WHOSE}|{_EVERYDAY_NAMES})[\"']? ?\Z")
_ANY_NAME = re.compile(
    "pass|pw|psk|pin|cred|key|token|secret|code|answer|phrase|words|mnem|парол|пин|код|ключ|токен|секрет|фраза"
)
_IS_PHRASE = re.compile(_PHRASES)

_QUOTED = r"""["“«'‘][^"“”«»'‘’\n]{1,200}+(?:["”»'’]|\Z)"""
_VALUE = re.compile(rf"{_QUOTED}|\S++")
_PHRASE_VALUE = re.compile(rf"{_QUOTED}|[^.,;\n]{{1,300}}+")

# What follows "the password is" in a sentence about passwords.
_ORDINARY = re.compile(
    r"""(?ix)(?: [a-z]{2,}(?:ed|ly|ble) | [а-я]+(?:ся|ть|[еи]т|[ае]н|[нм]ый|ым)
      | an? | the | no | not | now | never | always | also | still | then | just | too | very | so
      | in | on | at | to | of | for | from | by | with | as | about | over | under | and | or | but
      | that | this | what | when | where | how | like | one | more | less | most | only | often
      | my | your | our | their | his | her | its? | being | missing | going | something | part | all
      | (?:in)?(?:correct|valid|secure) | wrong | right | weak(?:er)? | strong(?:er)? | long(?:er)?
      | short(?:er)? | empty | blank | good | bad | better | easy | easier | hard(?:er)? | simple
      | safe | enough | unique | set | reset | sent | kept | lost | known | unknown | shown | stolen
      | written | given | chosen | hidden | forgotten | read | made | present | optional | case
      | different | important | necessary | null | there | here | up | out | already | secret
      | это | не | в | на | для | и | как | то | самый | очень | ваш | один | лишь | только
    )(?![\w@#$%]|[!-]\w)"""
)


def hide_secrets(prose: str) -> str:
    """`prose` with `HIDDEN` for each value that a label or a sentence calls a secret."""
    return rewrite(prose, _RULES)


def _after(clue: str, link: str, *, sentence: bool = False) -> tuple[str, object]:
    pattern = re.compile(link)

    def hide(text: str) -> str:
        kept = []
        position = 0
        for found in pattern.finditer(text):
            start, end = found.span()
            before = text[max(start - 70, 0) : start].rpartition("\n")[2].lower()
            if start < position or not _ANY_NAME.search(before):
                continue
            label = _LABEL.search(before)
            if not label or (sentence and not label["name"]):
                continue
            value = (_PHRASE_VALUE if _IS_PHRASE.match(label[0]) else _VALUE).match(text, end)
            if not value or (sentence and (value.end() == len(text) or _ORDINARY.match(text, end))):
                continue
            kept += [text[position:end], HIDDEN]
            position = value.end()
        return "".join([*kept, text[position:]])

    return clue, hide


_RULES = (
    _after(":", r":=? *+\n?(?=\S)"),
    _after("=", r"=>? *+(?=\S)"),
    _after("ass", r" (?:is|was)(?: now| still)? ++", sentence=True),
    _after("арол", r" (?:[—–-]|это|был|будет|теперь) ++", sentence=True),
)
