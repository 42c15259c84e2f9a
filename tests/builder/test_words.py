"""What a model records of single words: how they are written, and which are offered."""

import pytest

from corpora import made_up_words, model_of


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("We went to London by train.\nSo london it was.\nThey like London a lot.\n", "London"),
        ("The cat sat. The dog ran. The end came. We saw the end.\n", "the"),
        ("However, we stayed.\n", "however"),
        ("I went home.\n", "I"),
        ("Well, I’m sure that I'm right.\n", "I'm"),
        ("We asked NASA for help.\n", "NASA"),
        ("GitHub is down.\n", "GitHub"),
        ("Please DO NOT ENTER the room at any time.\n" * 3 + "You may enter.\n", "enter"),
        ("A Brief History Of Time\n" * 3 + "It is a long history.\n", "history"),
        ('He said: "Really?" She said: "Really!" It really was.\n', "really"),
        ("Wir gehen die Straße entlang.\n", "Straße"),
        ("Мы живём в Москве.\n", "Москве"),
        ("Он еще спит.\n" * 9 + "Она ещё не ждёт.\nЕщё он придёт.\n", "ещё"),
        ("Он всё ждёт.\n" * 3 + "Её ждут все люди.\n", "все"),
        ("Это её нёбо.\n" + "Её манит небо.\n" * 3, "небо"),
        ("Мы ждём, пока Пётр придёт.\n", "Пётр"),
    ],
)
def test_the_usual_spelling(tmp_path, text, spelling):
    model = model_of(tmp_path, text)
    assert spelling in map(model.spelling, range(len(model.words)))


def refused(tmp_path, rare, **options):
    common = "We don't think I'm in a lot of trouble if we receive separate shards by colour.\n"
    model = model_of(tmp_path, common * 300 + f"We wrote {' and '.join(rare)} once.\n", **options)
    return {word for word in rare if not model.offerable[model.id_of(word.lower())]}


def test_without_a_dictionary_only_the_plainest_typos_are_refused(tmp_path):
    typos = {"recieve", "dont", "Im"}
    real = {"thank", "thine", "color", "receiver", "deceive", "sharps", "kubectl", "Torubel"}
    assert refused(tmp_path, sorted(typos | real)) == typos


def test_a_dictionary_tells_more_typos_from_real_words(tmp_path):
    typos = {"recieve", "dont", "im", "alot", "seperate", "troubble", "receve"}
    listed = {"color", "deceive", "thank", "shard", "troubled"}
    unlisted = {"sharder", "kubectl", "Trouple"}
    assert refused(tmp_path, sorted(typos | listed | unlisted), dictionary=listed) == typos


def test_marks_and_stand_ins_are_never_offered(tmp_path):
    model = model_of(tmp_path, "Mail me@example.com by 14:28, damn it!\n")
    assert [w for n, w in enumerate(model.words) if model.offerable[n]] == ["by", "it", "mail"]


def test_a_vocabulary_that_would_crowd_out_the_ngrams_is_compressed(tmp_path):
    words = made_up_words(3000)
    model = model_of(tmp_path, " ".join(words), max_size=100_000)
    assert b"words.zlib" in (tmp_path / "model.msgpack").read_bytes()
    assert [word for word in model.words if word.isalpha()] == sorted(words)
