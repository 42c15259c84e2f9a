"""Which postcodes exist. A postcode is an outward code ("SW1A") and an inward code ("1AA")."""

from collections.abc import Iterator
from pathlib import Path

INWARD_LETTERS = "ABDEFGHJLNPQRSTUWXYZ"  # Royal Mail leaves out those that are easily misread.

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


def could_exist(outward: str, inward: str) -> bool:
    """Whether the outward code is real and may go with this inward code, in any letter case."""
    outward = outward.upper()
    return outward in TOWNS or SOLE_INWARD.get(outward) == inward.upper()
