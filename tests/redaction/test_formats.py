import base64
import email
import email.policy
import quopri
import random
from email.message import EmailMessage

import pytest

from foreword.redaction.findings import apply
from foreword.redaction.kinds import KINDS
from foreword.redaction.planning import Redactor


def redacted(text, extension="", kinds=("postcode",), style="outward"):
    return Redactor(kinds, style).redact(text, extension)


def unread(text):
    redactor = Redactor()
    return [(one.what, one.has_text) for one in redactor.plan(redactor.read(text)).unread]


@pytest.mark.parametrize("extension", ["html", "md", ""])
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('LS6<span class="gap"> </span>1AN.', 'LS6<span class="gap"></span>.'),
        ("<b>LS</b><i>6 1</i>AN", "<b>LS</b><i>6</i>"),
        ("LS6&#32;1AN, LS6&emsp13;1AN, &#76;S6 1&#65;N", "LS6, LS6, &#76;S6"),
        ("LS6<!-- x --> <wbr>1AN", "LS6<!-- x --><wbr>"),
        ("<p>LS6</p>\n<p>1AN</p>", "<p>LS6</p>\n<p></p>"),
        ("<tr><td>LS6</td>\n<td>1AN</td></tr>", "<tr><td>LS6</td>\n<td></td></tr>"),
        ('<a href="/?q=LS6+1AN" title="LS6 1AN">x</a>', '<a href="/?q=LS6" title="LS6">x</a>'),
        ("<out>LS6</out><in>1AN</in>", "<out>LS6</out><in></in>"),
        ("<tr><td>1st</td><td>LS1</td></tr><tr><td>2ND</td><td>N1</td></tr>", None),
        ('<p style="color:#ba11ed">1 < 2 & 3</p>', None),
    ],
)
def test_html(text, wanted, extension):
    assert redacted(text, extension) == (wanted or text)


def test_an_html_table_has_headers():
    page = "<table>\n<tr><th>Name</th> <th>DOB</th></tr>\n<tr><td>{}</td> <td>{}</td></tr></table>"
    before = page.format("<b>Zo&euml;</b> Lee", "1/2/1980")
    wanted = page.format("<b>[name 1]</b>", "[date of birth 1]")
    assert redacted(before, "html", KINDS) == wanted


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        (r"Leeds LS6\~1AN\par", r"Leeds LS6\par"),
        (r"LS6\'a01AN.", "LS6."),
        (r"LS6\u160?1AN, {\uc0 LS6\u160 1AN}", r"LS6, {\uc0 LS6}"),
        (r"{\b LS6}{\i\fs24  1AN} now", r"{\b LS6}{\i \fs24 } now"),
        (r"LS6\b0\~1AN now", r"LS6\b0  now"),
        ("LS\r\n6 1A\r\nN.", "LS\r\n6\r\n."),
        (r"\f0\fs24 N1 9GU\par", r"\f0\fs24 N1\par"),
        (r"\trowd 1st\cell LS1\cell\row 2ND\cell N1\cell\row", None),
        (r"\cb1 \li720\sa1 \b1 2nd", None),
    ],
)
def test_rtf(body, wanted):
    page = r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}%s}"
    assert redacted(page % body) == page % (wanted or body)


def test_what_rtf_embeds_is_named():
    assert unread(r"{\rtf1{\object{\*\objdata 0105}}{\pict\pngblip e14ab}}") == [
        ("an embedded object", True),
        ("a picture", False),
    ]


def test_a_data_address_is_named():
    assert unread('<img src="data:image/png;base64,AAAA">') == [("an embedded picture", False)]
    assert unread("[a](data:text/plain;charset=utf-8;base64,TjE=)") == [
        ("an embedded document", True)
    ]


def test_html_in_json():
    text = r'{"body": "At LS6&nbsp;1AN, <b>N1<\/b> 9GU"}'
    assert redacted(text) == r'{"body": "At LS6, <b>N1<\/b>"}'


def test_a_vcard():
    card = (
        "BEGIN:VCARD\r\nVERSION:3.0\r\nN:{};{};;;\r\nFN:{}\r\nBDAY:{}\r\nTEL;TYPE=cell:{}\r\n"
        "ADR;TYPE=home:;;{};Leeds;;{};UK\r\nNOTE;ENCODING=QUOTED-PRINTABLE:At=20{}\r\nEND:VCARD\r\n"
    )
    people = ("Lee", "Ann", "Ann Lee", "19800201", "07700900123", "1 Mill Lane")
    before = card.format(*people, "LS\r\n 6 1A\r\n N", "N1=\r\n=209GU")
    places = ("LS\r\n 6\r\n ", "N1=\r\n")
    assert redacted(before) == card.format(*people, *places)
    hidden = ("[name 1]", "", "[name 1]", "[date of birth 1]", "[phone 1]", "[address 1]")
    assert redacted(before, kinds=KINDS) == card.format(*hidden, *places)


def parsed(text):
    return email.message_from_string(text, policy=email.policy.default)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "cp1252"])
def test_mail(encoding, charset, line_end):
    def body(postcode):
        return "".join(f"{'é' * n} at {postcode}.\n" for n in range(30))

    photo = random.Random(1).randbytes(200_000)
    message = EmailMessage()
    message["Subject"] = "Déménagement à LS6 1AN"
    message.set_content(body("LS6\u00a01AN"), cte=encoding, charset=charset)
    message.add_alternative("<p>N1<b> 9GU</b></p>", "html", cte=encoding)
    message.add_attachment(photo, "image", "png", filename="door.png")
    message.add_attachment(
        b"1st,LS1\n2ND,E1 4NS\n", "application", "octet-stream", filename="a.csv"
    )
    saved = message.as_bytes(policy=message.policy.clone(linesep=line_end))

    text = saved.decode("utf-8", "surrogateescape")
    data = redacted(text).encode("utf-8", "surrogateescape")
    result = email.message_from_bytes(data, policy=email.policy.default)
    assert result["Subject"] == "Déménagement à LS6"
    contents = [part.get_content() for part in result.walk() if not part.is_multipart()]
    assert contents[0].replace("\r", "") == body("LS6")
    assert contents[1].strip() == "<p>N1<b></b></p>"
    assert contents[2:] == [photo, b"1st,LS1\n2ND,E1\n"]
    assert data.count(b"\n") == data.count(line_end.encode())
    assert unread(text) == [("an attachment that is not text", False)]


def mail_of(body, encoding="base64", kind="text/plain"):
    return f"Subject: x\nContent-Type: {kind}\nContent-Transfer-Encoding: {encoding}\n\n{body}"


def test_mail_without_findings_is_not_written_anew():
    text = mail_of("SGVs\nbG8=\n")
    assert redacted(text) == text


def test_every_message_of_a_mailbox_and_mail_inside_mail():
    def encoded(text):
        return base64.encodebytes(text.encode()).decode()

    def mailbox(postcode):
        inner = mail_of(encoded(f"To {postcode}"))
        messages = ("Subject: plain\n\nHello\n", inner, mail_of(inner, "7bit", "message/rfc822"))
        messages += (mail_of(encoded(inner), kind="message/rfc822"),)
        return "\n".join(f"From a@example.org Mon Jan  5 10:00:00 2026\n{one}" for one in messages)

    assert redacted(mailbox("N1 9GU")) == mailbox("N1")


def test_people_in_mail_headers():
    text = 'From: =?utf-8?q?Zo=C3=AB_Lee?= <zoe@example.org>\nTo: "Ray, Bob" <b@example.org>\n'
    result = redacted(text + mail_of("Zo=C3=AB wrote to Bob.", "quoted-printable"), kinds=KINDS)
    assert not any(word in result for word in ("Zo", "Lee", "Ray", "Bob", "example"))
    assert result.endswith("\n\n[name 2] wrote to [name 1].")  # The plain headers come first.


@pytest.mark.parametrize(
    ("text", "what"),
    [
        (mail_of("JVBERi0xLjQKJeLjz9M=\n", kind="application/pdf"), "an attached document"),
        (mail_of("begin 644 x\n", "x-uuencode"), "a part in an unknown encoding"),
        (mail_of("VG8gTjEgOUdV\nQ\n"), "a part with damaged base64"),
        (mail_of("--b\n" + mail_of("VG8g"), "7bit", "multipart/mixed"), "a damaged part"),
    ],
)
def test_mail_that_cannot_be_searched_is_named(text, what):
    assert unread(text) == [(what, True)]


def test_a_selection_in_quoted_printable_mail():
    text = mail_of(
        quopri.encodestring("é N1\u00a09GU\nE1 4NS\n".encode()).decode(), "quoted-printable"
    )
    redactor = Redactor()
    plan = redactor.plan(redactor.read(text), [(text.index("E1"), len(text))])
    assert apply(text, plan.replacements) == text.replace(" 4NS", "")


def test_bare_base64_is_never_cut():
    chance = random.Random(3)
    text = "".join(
        base64.encodebytes(chance.randbytes(chance.randint(60, 3000))).decode() + "\n"
        for _ in range(1500)
    )
    assert redacted(text) == text
    assert redacted("Mr Lee, Ms Wu\n\n" + text[:300_000], kinds=KINDS).endswith(text[:300_000])
