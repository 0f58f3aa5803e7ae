"""Writes the hexagonal example's pictures to examples/art/skirmish/."""

from pathlib import Path

from pen import Pen
from raster import save, save_sheet
from skirmish_tiles import TALL, WIDE, dot, reach, row
from skirmish_units import SPRITES


def make(assets: Path) -> None:
    # Beside assets/, because everything in there is built into the game.
    folder = assets.parent / "examples" / "art" / "skirmish"
    save_sheet([row()], folder / "tiles.png")
    for name, mark, wide, tall in (("hex", reach, WIDE, TALL), ("dot", dot, 24, 24)):
        pen = Pen(wide, tall)
        with pen.at(wide / 2, tall / 2):
            mark(pen)
        save(pen.pixels(), folder / f"{name}.png")
    for name, draw in SPRITES.items():
        pen = Pen(WIDE, TALL)
        with pen.at(WIDE / 2, 81, scale=0.84):
            draw(pen)
        save(pen.pixels(), folder / f"{name}.png")
