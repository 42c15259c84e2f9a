"""Which postcodes exist. A postcode is an outward code ("SW1A") and an inward code ("1AA")."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

INWARD_LETTERS = "ABDEFGHJLNPQRSTUWXYZ"  # Royal Mail leaves out those that are easily misread.

LIST = Path(__file__).with_name("sectors.bin")
"""A sorted record for each sector: its name ("AB101", "B1  1"), then a bit for each of _UNITS."""
_UNITS = {"".join(pair): bit for bit, pair in enumerate(product(INWARD_LETTERS, repeat=2))}
_NAME, _RECORD = 5, 5 + len(_UNITS) // 8

_TERRITORIES = ("ASCN", "BBND", "BIQQ", "FIQQ", "PCRN", "SIQQ", "STHL", "TDCU", "TKCA")
SOLE_INWARD = {"GIR": "0AA"} | dict.fromkeys(_TERRITORIES, "1ZZ")


def _districts() -> Iterator[tuple[str, str]]:
    for line in Path(__file__).with_name("districts.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            area, town, districts = line.split(":")
            for district in districts.split():
                yield area + district, town.strip()


# The main town of each outward code's area, or "" where it has none.
TOWNS = dict(_districts(), NPT="Newport")


def has_district(outward: str, inward: str) -> bool:
    """Whether the outward code is real and may go with this inward code, in any letter case."""
    outward = outward.upper()
    return outward in TOWNS or SOLE_INWARD.get(outward) == inward.upper()


def has_area(outward: str) -> bool:
    area = outward.upper()[: 1 + outward[1].isalpha()]
    return any(area + district in TOWNS for district in ("1", "2", "10", "1A"))


def is_listed(outward: str, inward: str) -> bool:
    """Whether the postcode is live or terminated.

    Where the list has none of a real district, as for Northern Ireland, any of them may be.
    """
    outward, inward = outward.upper(), inward.upper()
    if (bit := _UNITS.get(inward[1:])) is None:
        return False
    if sectors := _sectors_of(outward):
        return bool(sectors.get(inward[0], 0) >> bit & 1)
    return has_district(outward, inward)


def pack(sectors: Mapping[tuple[str, str], Iterable[str]]) -> bytes:
    """The contents of LIST, from the last two letters in use for each outward code and digit."""
    records = (
        f"{outward:4}{digit}".encode()
        + sum(1 << _UNITS[unit] for unit in units).to_bytes(_RECORD - _NAME)
        for (outward, digit), units in sectors.items()
    )
    return b"".join(sorted(records))


@lru_cache(maxsize=4096)
def _sectors_of(outward: str) -> dict[str, int]:
    records, name = _records(), f"{outward:4}".encode("ascii", "replace")
    starts = range(0, len(records), _RECORD)
    first = bisect_left(starts, name, key=lambda start: records[start : start + _NAME])
    return {
        chr(records[start + _NAME - 1]): int.from_bytes(records[start + _NAME : start + _RECORD])
        for start in starts[first : first + 10]
        if records.startswith(name, start)
    }


@cache
def _records() -> bytes:
    return LIST.read_bytes()
