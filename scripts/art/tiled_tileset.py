"""Composes the tileset for Tiled, levels/tiled/footfall.png and footfall.tsx, from the pictures in assets/.

    /usr/bin/python3 -B scripts/art/tiled_tileset.py

Maps refer to tiles by number, so new tiles go in free cells or at the end.
"""

import tomllib
import xml.etree.ElementTree as Xml
from pathlib import Path

import numpy as np
from PIL import Image

from palette import indexed

ROOT = Path(__file__).resolve().parents[2]
THEME = "meadow"
SOURCE, TILE, COLUMNS = 96, 64, 16
SHEET = Image.open(ROOT / "assets" / "tiles" / f"{THEME}.png").convert("RGBA")
# Each has its row in the theme's sheet, its colour in Tiled's terrain list, and its properties.
TERRAINS = {
    "wall": (3, "#8a8f98", {"collides": True}),
    "mud": (1, "#8b5a2b", {"ground": "mud", "cost": 2}),
    "water": (2, "#3c8fd4", {"ground": "water", "cost": 3}),
}
# The bits of a terrain tile's column, which say where it joins a neighbour: up, right, down, left.
SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def cell(column, row):
    return SHEET.crop((column * SOURCE, row * SOURCE, (column + 1) * SOURCE, (row + 1) * SOURCE))


def sprite(name):
    return Image.open(ROOT / "assets" / "sprites" / f"{name}.png").convert("RGBA").crop((0, 0, 128, 128))


def terrain(name, joins):
    """One tile of a terrain over ground, cut from the four dual cells that meet on it."""
    filled = {(0, 0)} | {side for bit, side in enumerate(SIDES) if joins >> bit & 1}
    if name != "wall":
        # Ponds are broad and walls are thin, so only ponds fill the corner between two joins.
        filled |= {(x, y) for x in (-1, 1) for y in (-1, 1) if {(x, 0), (0, y)} <= filled}
    picture = Image.new("RGBA", (2 * SOURCE, 2 * SOURCE))
    for x in (0, 1):
        for y in (0, 1):
            column = sum(((x - 1 + bit % 2, y - 1 + bit // 2) in filled) << bit for bit in range(4))
            picture.paste(cell(column, TERRAINS[name][0]), (x * SOURCE, y * SOURCE))
    half = SOURCE // 2
    tile = Image.alpha_composite(cell(0, 0), picture.crop((half, half, half + SOURCE, half + SOURCE)))
    return tile if name == "wall" else Image.alpha_composite(tile, cell(1 + 8 * (name == "water"), 6))


def facing(kind):
    return [(sprite(f"{kind}-{way}"), kind, {"facing": way}) for way in ("up", "right", "down", "left")]


def linked(*kinds):
    return [(sprite(f"{kind}-{link}"), kind, {"link": link}) for kind in kinds for link in range(4)]


def rows():
    """Rows of (picture, class, properties)."""
    backdrop = tomllib.loads((ROOT / "assets" / "tiles" / "themes.toml").read_text())[THEME]["backdrop"]
    void = (Image.new("RGBA", (SOURCE, SOURCE), backdrop), "", {"ground": "void"})
    ground = [(cell(column, 0), "", {}) for column in (0, 1, 2, 8, 9, 10)]
    yield [*ground, void, *((cell(column, 5), "", {}) for column in range(8, 16))]
    for name, (_, _, properties) in TERRAINS.items():
        yield [(terrain(name, joins), "", properties) for joins in range(16)]
    plain = [("walker", "player"), ("exit-open", "exit"), *((name, name) for name in ("crate", "goal", "gem", "crumble"))]
    yield [*((sprite(picture), kind, {}) for picture, kind in plain), *facing("sentry")]
    yield linked("key", "door", "plate", "gate")
    yield [*linked("teleporter"), *facing("one-way"), *facing("conveyor"), (sprite("ice"), "ice", {})]


def element(parent, tag, **attributes):
    return Xml.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def describe(tileset, number, kind, properties):
    tile = element(tileset, "tile", id=number, **({"type": kind} if kind else {}))
    listing = element(tile, "properties") if properties else None
    for name, value in sorted(properties.items()):
        typed = {} if isinstance(value, str) else {"type": type(value).__name__}
        element(listing, "property", name=name, **typed, value=str(value).lower())


def terrain_brushes(tileset):
    sets = element(tileset, "wangsets")
    for row, (name, (_, colour, _)) in enumerate(TERRAINS.items(), 1):
        brush = element(sets, "wangset", name=name, type="edge", tile=row * COLUMNS)
        element(brush, "wangcolor", name=name, color=colour, tile=-1, probability=1)
        for joins in range(1, 16):
            edges = ",".join(f"{joins >> bit & 1},0" for bit in range(4))
            element(brush, "wangtile", tileid=row * COLUMNS + joins, wangid=edges)


def main():
    table = list(rows())
    image = Image.new("RGBA", (COLUMNS * TILE, len(table) * TILE))
    sizes = {"tilewidth": TILE, "tileheight": TILE, "tilecount": COLUMNS * len(table), "columns": COLUMNS}
    tileset = Xml.Element("tileset", version="1.10", name="footfall", **{key: str(size) for key, size in sizes.items()})
    element(tileset, "image", source="footfall.png", width=image.width, height=image.height)
    for y, row in enumerate(table):
        for x, (picture, kind, properties) in enumerate(row):
            image.paste(picture.resize((TILE, TILE), Image.LANCZOS), (x * TILE, y * TILE))
            if kind or properties:
                describe(tileset, y * COLUMNS + x, kind, properties)
    terrain_brushes(tileset)
    folder = ROOT / "levels" / "tiled"
    folder.mkdir(parents=True, exist_ok=True)
    # With a palette it is a fifth of the size, and every build carries it.
    indexed(np.asarray(image), 256).save(folder / "footfall.png", optimize=True)
    Xml.indent(tileset, " ")
    text = '<?xml version="1.0" encoding="UTF-8"?>\n' + Xml.tostring(tileset, "unicode") + "\n"
    (folder / "footfall.tsx").write_text(text)


if __name__ == "__main__":
    main()
