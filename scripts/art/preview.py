"""Composes a mock level in every theme from the files in assets/, layer by layer as the game does.

    /usr/bin/python3 -B scripts/art/preview.py OUTPUT.png [PIXELS_PER_TILE [THEME ...]]
"""

import sys
import tomllib
from random import Random

import numpy as np
from PIL import Image, ImageOps

from make import ASSETS
from pen import rgb
from raster import TILE, paint

LEVEL = """
############__
#..g.#..,,,###
#.@..D..,,.gE#
#.k..#.~~....#
##G###~~~~.#.#
#...c.~~~,#..#
#.p.o..~,,.S.#
#T.!h#X.xx.O..
###.##.._xi.f.
__#####__.....
""".strip().splitlines()
SPRITES = {
    "g": "gem", "D": "door-0", "k": "key-0", "E": "exit-open", "G": "gate-1", "p": "plate-1", "c": "crate",
    "o": "goal", "h": "crate-home", "S": "sentry-left", "T": "teleporter-3", "x": "crumble", "i": "ice", "f": "pet",
    "X": "exit-shut", "!": "walker-caught", "O": "signpost",
}
WIDE, TALL = len(LEVEL[0]), len(LEVEL)
# The game blends in linear light.
GAMMA = 2.2
# Tiles of backdrop around the level.
MARGIN = 4


def load(name: str) -> Image.Image:
    return Image.open(ASSETS / f"{name}.png").convert("RGBA")


def symbol(x, y):
    return LEVEL[y][x] if 0 <= x < WIDE and 0 <= y < TALL else "_"


def compose(theme, backdrop, size):
    sheet, random = load(f"tiles/{theme}"), Random(1)
    shape = (TALL + 2 * MARGIN) * size, (WIDE + 2 * MARGIN) * size, 4
    image = np.full(shape, [*rgb(backdrop) ** GAMMA, 1], np.float32)
    tiles = [(x, y) for y in range(TALL) for x in range(WIDE) if symbol(x, y) != "_"]

    def put(picture, x, y, across=1):
        left, top = round((x + MARGIN) * size), round((y + MARGIN) * size)
        side = across * size
        pixels = np.asarray(picture.resize((side, side), Image.BILINEAR)) / 255
        paint(image[top : top + side, left : left + side], pixels[..., :3] ** GAMMA, pixels[..., 3])

    def cell(column, row):
        return sheet.crop((column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE))

    for x, y in tiles:
        put(cell((x + y) % 2 * 8 + random.randrange(8), 0), x, y)
    for row, terrain in enumerate(",~#_", 1):
        for y in range(-1, TALL):
            for x in range(-1, WIDE):
                column = sum((symbol(x + bit % 2, y + bit // 2) == terrain) << bit for bit in range(4))
                put(cell(column, row), x + 0.5, y + 0.5)
    for y in range(-MARGIN, TALL + MARGIN - 1, 2):
        for x in range(-MARGIN, WIDE + MARGIN - 1, 2):
            left = min(max(x + random.uniform(-0.4, 0.4), -MARGIN), WIDE + MARGIN - 2)
            top = min(max(y + random.uniform(-0.4, 0.4), -MARGIN), TALL + MARGIN - 2)
            luck = random.random()
            if luck < 0.75 and not any(-1 < at - left < 2 and -1.3 < down - top < 2 for at, down in tiles):
                prop = load(f"sprites/scenery-{theme}-{random.randrange(6) + 6 * (luck < 0.2)}")
                put(ImageOps.mirror(prop) if random.random() < 0.5 else prop, left, top, 2)
    for x, y in tiles:
        here = symbol(x, y)
        if here in "#." and random.random() < 0.22:
            put(cell(random.randrange(8) + 8 * (here == "."), 5), x, y)
        elif here in ",~":
            put(cell((x * 3 + y * 5 + x * y) % 8 + 8 * (here == "~"), 6), x, y)
        elif here == "@":
            put(load("sprites/walker").crop((0, 0, 128, 128)), x, y)
        elif here in SPRITES:
            put(load(f"sprites/{SPRITES[here]}"), x, y)
    return Image.fromarray(np.round(image[..., :3] ** (1 / GAMMA) * 255).astype(np.uint8))


def main(output, size="56", *names):
    themes = tomllib.loads((ASSETS / "tiles" / "themes.toml").read_text())
    pictures = [compose(name, themes[name]["backdrop"], int(size)) for name in names or themes]
    wide, tall = pictures[0].size
    page = Image.new("RGB", (wide * min(2, len(pictures)), tall * ((len(pictures) + 1) // 2)))
    for at, picture in enumerate(pictures):
        page.paste(picture, (at % 2 * wide, at // 2 * tall))
    page.save(output)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
