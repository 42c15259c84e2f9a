"""The `foreword` settings: their names, defaults and checks."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from foreword.redaction.kinds import KINDS


@dataclass(frozen=True)
class Settings:
    models: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    prediction_enabled: bool = True
    prediction_workspace: bool = True
    trailing_space: bool = False
    blocked_words: tuple[str, ...] = ()
    ghost_text_enabled: bool = True
    ghost_text_threshold: float = 0.5
    large_model_enabled: bool = True
    large_model_wait: float = 30
    redaction_style: str = "outward"
    redaction_kinds: tuple[str, ...] = tuple(KINDS)


Kind = tuple[str, Callable[[Any], bool]]
_SWITCH: Kind = ("true or false", lambda value: isinstance(value, bool))
_STRINGS: Kind = (
    "a list of strings",
    lambda value: isinstance(value, list) and all(isinstance(item, str) for item in value),
)
_SHARE: Kind = ("a number from 0 to 1", lambda v: type(v) in (int, float) and 0 <= v <= 1)
_WAIT: Kind = (
    "a number of milliseconds from 0 to 60000",
    lambda value: type(value) in (int, float) and 0 <= value <= 60_000,
)
_STYLE: Kind = ('"outward" or "full"', lambda value: value in ("outward", "full"))
_DATA_KINDS: Kind = (
    f"a list of one or more of {', '.join(KINDS)}",
    lambda value: _STRINGS[1](value) and bool(value) and set(value) <= KINDS.keys(),
)

KEYS: dict[str, tuple[str, Kind]] = {
    "models": ("models", _STRINGS),
    "exclude": ("exclude", _STRINGS),
    "prediction.enabled": ("prediction_enabled", _SWITCH),
    "prediction.workspace": ("prediction_workspace", _SWITCH),
    "prediction.trailingSpace": ("trailing_space", _SWITCH),
    "prediction.blockedWords": ("blocked_words", _STRINGS),
    "ghostText.enabled": ("ghost_text_enabled", _SWITCH),
    "ghostText.threshold": ("ghost_text_threshold", _SHARE),
    "largeModel.enabled": ("large_model_enabled", _SWITCH),
    "largeModel.wait": ("large_model_wait", _WAIT),
    "redaction.style": ("redaction_style", _STYLE),
    "redaction.kinds": ("redaction_kinds", _DATA_KINDS),
}
"""Each setting's name under `foreword.`, with its field and its kind."""

_CLIENT_KEYS = ("path", "trace.server")  # read by the editor's side alone


def read_settings(*layers: Any) -> tuple[Settings, list[str]]:
    """The settings that `layers` of JSON give, later over earlier, and what was wrong in them.

    Keys may be nested or dotted, with or without the `foreword` section around them.
    """
    values: dict[str, Any] = {}
    faults: list[str] = []
    for key, value in (entry for layer in layers for entry in _flatten("", layer)):
        if not key:
            faults.append("The foreword settings must be an object; using the defaults.")
        elif key in KEYS:
            field, (wanted, fits) = KEYS[key]
            if fits(value):
                values[field] = tuple(value) if isinstance(value, list) else value
            else:
                default = json.dumps(getattr(Settings, field))
                faults.append(f"foreword.{key} must be {wanted}; using the default, {default}.")
        elif key not in _CLIENT_KEYS:
            faults.append(f"foreword.{key} is not a setting; it is ignored.")
    return Settings(**values), list(dict.fromkeys(faults))


def _flatten(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    key = "" if key == "foreword" else key.removeprefix("foreword.")
    if value in (None, {}) or (value == [] and key not in KEYS):  # Lua sends {} and [] alike
        return
    if isinstance(value, dict) and key not in KEYS:
        for name, inner in value.items():
            yield from _flatten(f"{key}.{name}" if key else name, inner)
    else:
        yield key, value
