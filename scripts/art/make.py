"""Draws and synthesises assets/ and examples/art/. The same libraries give the same bytes every time.

    /usr/bin/python3 scripts/art/make.py [PART ...]

Needs the Debian packages python3-cairo, python3-numpy, python3-pil and vorbis-tools.
"""

import argparse
import importlib
import sys
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[2] / "assets"
PARTS = [
    "tiles", "objects", "characters", "effects", "signpost", "scenery", "story", "icons", "logo", "sounds", "music",
    "village", "skirmish",
]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parts = parser.parse_args().parts or PARTS
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"no part is called {unknown[0]}; choose from {', '.join(PARTS)}")
    sys.dont_write_bytecode = True
    for part in parts:
        print(part, flush=True)
        importlib.import_module(part).make(ASSETS)


if __name__ == "__main__":
    main()
