import pytest

from foreword.text.tokens import BLOCKED, tokens

ORDINARY = """
    Scunthorpe class cocktail Dick Dickens assess assets Assam bass Hancock cockpit shiitake
    Matsushita Fukushima cumin niggle niggardly retardant saltwater Pissarro spice Japan craps
    therapist title Essex hell FCKeditor f(x) a*b SQL*Plus **bold** *as* f-stop
    учебник хлеб страхуй застрахуйте сук мандарин Херсон себя себе Себастьян себестоимость веб
    вебинар Вебер небо ребёнок требовать рубля сабля оскорблять употреблять сухую плохую ухудшить
    хулиган худой мудрый педикюр команда мандат жидкость херувим парикмахер сукно сучок барсука
    скипидар Олеговна страха страховать Астрахань сравнить сразу бросать писать Хуан вассала
"""
PROFANE = """
    fuck Fucking FUCKED motherfucker shit shitty bullshit's cunt asshole arse bitch wanker nigger
    faggot f*ck F**K f*** f***ing f*cking sh*t sh!t sh1t s**t b*tch b!tch a$$ a**hole c*nt d*ck
    хуй Нахуй охуеть нехуёво пизда распиздяй блядь бля ебать ёбаный заебал съебался отъебись уёбок
    долбоёб мудак пидор сука сучка говно дерьмо жопа засранец насрать херня охеренно трахаться
    х*й б**ть п***ец xуй cука пиздa
"""


@pytest.mark.parametrize("frame", ["{}", '("{}!")'])
def test_ordinary_words_stay(frame):
    assert [word for word in ORDINARY.split() if BLOCKED in tokens(frame.format(word))] == []


@pytest.mark.parametrize("frame", ["{}", '("{}!")'])
def test_profanity_is_one_token(frame):
    expected = [BLOCKED if token == "word" else token for token in tokens(frame.format("word"))]
    assert [word for word in PROFANE.split() if tokens(frame.format(word)) != expected] == []
