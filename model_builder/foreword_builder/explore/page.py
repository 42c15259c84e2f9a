"""A survey as one HTML page that needs no script and loads nothing."""

import math
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

from foreword import __version__
from foreword.errors import ForewordError
from foreword_builder.explore.frequencies import Entry
from foreword_builder.explore.survey import Survey

try:
    import jinja2
except ImportError as error:
    raise ForewordError(
        "the HTML report needs the extra `report`: run `pip install jinja2`, or use --json"
    ) from error

_CLOUD_LETTERS = 560  # about as many as fill the height of the bar chart beside it


class CloudEntry(NamedTuple):
    entry: Entry
    weight: float  # from 0 for the rarest to 1 for the commonest


def page(survey: Survey) -> str:
    folder = files(__package__)
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text("utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number="{:,}".format, percent=_percent, cloud=_cloud, log10=math.log10
    )
    return environment.get_template("page.html").render(survey=survey, version=__version__)


def _percent(share: float) -> str:
    """With two significant digits, so that a rare triple's share is not shown as nothing."""
    decimals = max(0, 1 - math.floor(math.log10(100 * share))) if share else 0
    return f"{share:.{decimals}%}"


def _cloud(entries: list[Entry]) -> list[CloudEntry]:
    """The entries that fit, with the commonest in the middle."""
    lengths = accumulate(len(entry.text) for entry in entries)
    entries = entries[: sum(length <= _CLOUD_LETTERS for length in lengths)]
    most, least = math.sqrt(entries[0].count), math.sqrt(entries[-1].count)
    sized = [
        CloudEntry(
            entry, (math.sqrt(entry.count) - least) / (most - least) if most > least else 0.3
        )
        for entry in entries
    ]
    return [*sized[1::2][::-1], *sized[::2]]
