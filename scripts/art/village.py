"""Writes the isometric example's pictures to examples/art/village/."""

from pathlib import Path

import village_folk
import village_things
import village_tiles
from pen import Pen
from raster import save, save_sheet
from village_house import house


def make(assets: Path) -> None:
    # Beside assets/, because everything in there is built into the game.
    folder = assets.parent / "examples" / "art" / "village"
    save_sheet([village_tiles.row()], folder / "tiles.png")
    for name, draw in {**village_folk.SPRITES, **village_things.SPRITES, "house": house}.items():
        pen = Pen(256)
        with pen.at(128, 192):
            draw(pen)
        save(pen.pixels(), folder / f"{name}.png")
