"""What an e-mail teaches: its text, decoded, and nothing else."""

from email.message import EmailMessage

import pytest

from foreword.text.markup import START, Markup, prose, read

TEXT = "Привет, Оттолина! The café’s sourdough — всё ещё the best in town. " * 30


def words(message):
    return prose(message, Markup.MAIL).split()


def saved(encoding, charset="utf-8"):
    message = EmailMessage()
    message["From"] = "Headerly <a@b.c>"
    message["Subject"] = "Headerly news"
    text = TEXT.encode(charset, "ignore").decode(charset)
    message.set_content(text, cte=encoding, charset=charset)
    return message, text.split()


@pytest.mark.parametrize("charset", ["utf-8", "cp1251", "koi8-r"])
@pytest.mark.parametrize("encoding", ["quoted-printable", "base64"])
def test_a_saved_message_teaches_its_text_once(encoding, charset):
    message, expected = saved(encoding, charset)
    assert words(message.as_string()) == expected
    message.add_alternative("<p>The same again</p>", subtype="html")
    message.add_attachment("Attached notes", filename="notes.txt")
    message.add_attachment(bytes(range(256)), "image", "png", disposition="inline")
    assert words(message.as_string()) == expected
    assert words(message.as_string().replace("\n", "\r\n")) == expected


@pytest.mark.parametrize("encoding", ["quoted-printable", "base64"])
def test_no_word_is_split_where_a_long_message_is_cut(encoding):
    message, expected = saved(encoding)
    message.add_attachment("Attached notes", filename="notes.txt")
    state, found = START, []
    for line in message.as_string().splitlines(keepends=True):
        more, state = read(line, Markup.MAIL, state)
        found += more.split()
    assert found == expected


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Hi Ann,\n\n> > One\n> two\nThree\n-- \nBo", "Hi Ann, One two Three Bo"),
        ("Note: no headers", "Note: no headers"),
        ("From a@b.c Mon Jan  1 00:00:00 2001\nX-Mailer: no\n  no\n\nText", "Text"),
        ("A\n\n---- Forwarded message ----\nFrom: No\nDate: no\n\n> To: No\n> Cc: No\n\nB", "A B"),
        ("Content-Type: text/html\n\n<style>no</style><p>One<p>two", "One two"),
        ("Content-Type: message/rfc822\n\nSubject: no\n\nText", "Text"),
        ("Content-Transfer-Encoding: x-uuencode\n\nbegin no", ""),
        ("Content-Transfer-Encoding: base64\n\nbm8!bm8\n\nQ", ""),
        ("Content-Transfer-Encoding: quoted-printable\n\nA caf=E9s b", "A b"),
        ("Content-Type: text/plain; charset=hex\nContent-Transfer-Encoding: base64\n\nbm8=", ""),
        (f"See\n\n> {'no/No+' * 12}\n> no/No+==\n\nthis", "See this"),
        ("Fix\n\ndiff --git a b\nindex 1\n@@ -1 +1 @@\n-no\n+no\n\nDone", "Fix Done"),
    ],
)
def test_words(message, expected):
    assert words(message) == expected.split()
