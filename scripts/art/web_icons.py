"""The web page's icons: one o of the logo, with its boot print.

    /usr/bin/python3 -B scripts/art/web_icons.py
"""

from pathlib import Path

import numpy as np

from effects import HEEL, SOLE
from logo import GOLD
from pen import Pen, box, oval, tone
from raster import save

ICONS = Path(__file__).resolve().parents[2] / "web" / "site" / "icons"
NIGHT = "#121a21"


def icon(size: int, share: float, backdrop: str | None = None) -> np.ndarray:
    """`share` is how much of the side the coin takes."""
    pen = Pen(size, size)
    if backdrop:
        pen.fill(box(0, 0, size, size, 0), backdrop)
    with pen.at(size / 2, size / 2, 0, size * share / 136):
        pen.fill(oval(0, 4, 63), "#d9693f")
        pen.fill(oval(0, -4, 63), GOLD)
        pen.line("M-47 -23 A0 -4 51 202 240", tone(GOLD, 0.7), 6)
        with pen.at(0, -3, 14, 0.95):
            with pen.at(0, 3):
                pen.fill(SOLE + HEEL, tone(GOLD, 0.7))
            pen.fade(SOLE + HEEL, "#7c3630", "#b9552f")
    return pen.pixels()


if __name__ == "__main__":
    for side in (192, 512):
        save(icon(side, 0.98), ICONS / f"{side}.png")
    # A home screen may cut away all but the middle four fifths.
    save(icon(512, 0.7, NIGHT), ICONS / "maskable-512.png")
