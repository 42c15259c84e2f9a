"""E-mail addresses."""

import re
from collections.abc import Iterator

from foreword.redaction.findings import Finding, item
from foreword.redaction.page import Page

_DOMAIN = re.compile(r"@((?:[^\W_][\w-]{0,62}+\.){1,8}([^\W\d_]{2,24}))(?![^\W_]|@)")
_ESCAPED_DOMAIN = re.compile(_DOMAIN.pattern.replace("@", "%40", 1))
_LOCAL_BACKWARDS = re.compile(r"(?:[\w+-]|['’.](?=\w)){1,64}")
_FILE_TYPES = frozenset("png jpg jpeg gif svg webp js css json html txt pdf".split())  # logo@2x.png


def find(page: Page) -> Iterator[Finding]:
    text = page.text
    for domain in (*_DOMAIN.finditer(text), *_ESCAPED_DOMAIN.finditer(text)):
        at = domain.start()
        local = _LOCAL_BACKWARDS.match(text[max(at - 64, 0) : at][::-1])
        if not local or domain[2].lower() in _FILE_TYPES:
            continue
        name = local[0][::-1].lstrip("_-+")
        if text.endswith("%", 0, at - len(name)):
            name = name[2:]  # The rest of an escape, as in "to%3Aann%40example.org".
        if name and not (name == "git" and text.startswith(":", domain.end())):
            yield item("email", (at - len(name), domain.end()), f"{name}@{domain[1]}".casefold())
