"""One reader for each format. The contents decide where they can, as standard input has no name."""

from foreword.redaction.formats import delimited, html, json, mail, rtf, vcard
from foreword.redaction.formats.base import Reader, Reading
from foreword.redaction.formats.views import View

_READERS: tuple[Reader, ...] = (
    rtf.read,
    mail.read,
    vcard.read,
    json.read,
    delimited.read,
    html.read,
)


def read(text: str, extension: str) -> Reading:
    readings = (reader(text, extension.lower()) for reader in _READERS)
    reading = next(filter(None, readings), None) or Reading([View(text)])
    if not reading.parts and not reading.unread:
        reading.unread += html.data_addresses(text)
    return reading
