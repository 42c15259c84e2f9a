import pytest

from foreword.text.markup import START, Markup, before_cursor, prose

KEY = "-----BEGIN PGP PRIVATE KEY BLOCK-----\nComment: a b\n\nswordfish\n"


@pytest.mark.parametrize("markup", Markup)
@pytest.mark.parametrize(
    "text",
    [
        "password: swordfish",
        "Password:swordfish",
        "PASSWORD = swordfish",
        "*Password:* swordfish",
        "Password:\nswordfish",
        "Password - swordfish",
        "user: ann\npwd: swordfish",
        '"password": "big swordfish"',
        "The password for the router: swordfish",
        "My password is swordfish",
        "My password is: swordfish",
        "The wifi password is now swordfish, I think.",
        "I changed the password to swordfish.",
        'Log in with the password "swordfish".',
        "Log in as ann with password swordfish.",
        "The passphrase is correct horse swordfish staple.",
        "Seed phrase: apple swordfish pear",
        "token = swordfish",
        "Token: swordfish",
        "API key: swordfish",
        "The API key is swordfish",
        "The door code is swordfish",
        "Пароль: swordfish",
        "Пароль от почты — swordfish",
        "Мой пароль swordfish",
        "Кодовое слово: swordfish",
        KEY + "-----END PGP PRIVATE KEY BLOCK-----",
        KEY + "\nIt was cut short.",
    ],
)
def test_secrets_are_hidden(text, markup):
    found = prose(f"Before.\n\n{text}\n\nAfter.\n", markup)
    assert "swordfish" not in found
    assert found.startswith("Before.\n")
    assert found.endswith("After.\n")


@pytest.mark.parametrize(
    "text",
    [
        "| Password | swordfish |",
        "| Site | Password |\n|---|---|\n| Mail | carp |\n| Bank | swordfish |",
        "- **Password**: swordfish",
    ],
)
def test_secrets_in_markdown_are_hidden(text):
    assert "swordfish" not in prose(text, Markup.MARKDOWN)


@pytest.mark.parametrize(
    "text",
    [
        "Your password is stored as a hash.",
        "A password is a secret, and the password is too short.",
        "If the password is incorrect, use a password manager.",
        "The passphrase is never sent anywhere.",
        "You need a password to continue.",
        "Change your password to something longer.",
        "Log in with password authentication.",
        "Here is the secret: practice every day.",
        "Now the tests pass: good.",
        "The key is patience. Compass: north.",
        "Пароль должен быть длинным. Пароль — это секрет.",
    ],
)
def test_prose_about_secrets_stays(text):
    assert prose(text, Markup.MARKDOWN) == text + "\n"


def test_nothing_is_offered_in_place_of_a_secret():
    assert before_cursor("password: ", Markup.PLAIN, START) is None
    assert before_cursor("password: a then ", Markup.PLAIN, START) == "password: \ufffc then "
    assert before_cursor("Your password is ", Markup.PLAIN, START) == "Your password is "
