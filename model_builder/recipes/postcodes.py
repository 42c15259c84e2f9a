"""Remakes the list of postcodes that redaction consults; see docs/redaction.md."""

import argparse
import lzma
from pathlib import Path

from foreword.redaction.detectors.postcodes.directory import LIST, pack


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sectors", type=Path, help='an .xz file of lines like "AB10 1 AA AB AD"')
    with lzma.open(parser.parse_args().sectors, "rt", encoding="ascii") as lines:
        sectors = {(outward, digit): units for outward, digit, *units in map(str.split, lines)}
    LIST.write_bytes(pack(sectors))


if __name__ == "__main__":
    main()
