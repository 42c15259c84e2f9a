import pytest

from foreword.prediction.draft import Suggestion
from foreword.prediction.turns import Turns


@pytest.mark.parametrize(
    ("chances", "firsts"),
    [
        ((0.5, 0.4), ["service", "service", "services", "services"]),
        ((0.7, 0.3), ["service"] * 4),
        ((0.5, 0.05), ["service"] * 4),
    ],
)
def test_only_a_close_rival_takes_over_and_not_at_the_next_letter(chances, firsts):
    best, turns = [*map(Suggestion, ("service", "services"), chances)], Turns()
    lists = [turns.arrange(typed, best) for typed in ("s", "se", "ser", "serv")]
    assert [found[0].word for found in lists] == firsts
    assert all(sorted(found) == best for found in lists)
    assert turns.arrange("s", best) == best  # after Backspace
