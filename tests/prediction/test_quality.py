"""A floor on how well the bundled models predict, end to end.

Each floor is about 1.5 points under the measured figure. Raise it when prediction improves:
`foreword-model evaluate tests/prediction/texts/en -m en` prints the figures.
"""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from foreword_builder.cli.main import main

TEXTS = Path(__file__).parent / "texts"
FLOORS = {
    "en": {"top1": 22.4, "top3": 38.1, "saved": 56.9},
    "ru": {"top1": 15.8, "top3": 25.8, "saved": 49.7},
}


@pytest.mark.parametrize("language", FLOORS)
def test_prediction_stays_above_its_floor(language):
    arguments = ["evaluate", str(TEXTS / language), "--model", language, "--json"]
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    (measured,) = json.loads(done.stdout)
    for figure, floor in FLOORS[language].items():
        assert measured[figure] >= floor, f"{figure} is below its floor: {measured}"
