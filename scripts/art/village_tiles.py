"""The village's ground. Each tile is drawn about the origin, and its pattern runs on into its neighbours."""

from random import Random

import numpy as np

from decorations import tuft
from isometric import HALF, flat
from pen import CREAM, WHITE, Pen, around, box, mix, oval, tone

EVERYWHERE = box(-80, -40, 160, 80, 0)
BORDER = box(-HALF, -HALF, 2 * HALF, 2 * HALF, 0)
GRASS = "#a6d173"


def turf(pen: Pen, *tufts: tuple[float, float]) -> None:
    pen.fill(EVERYWHERE, GRASS)
    pen.glow(-4, -2, 46, 22, "#c2e28a", 0.3)
    with flat(pen):
        pen.line(BORDER, tone(GRASS, -0.06), 1.6)
    for x, y in tufts:
        with pen.at(x, y, scale=0.7):
            tuft(pen, None)
    pen.line("M-6 -15 L-7 -18 M-2 -15 L-1 -19 M-9 17 L-10 14 M-5 17 L-4 13 M37 1 L38 -2", tone(GRASS, 0.45), 1.6)


def grass(pen: Pen) -> None:
    turf(pen, (-28, 1), (17, 7))


def flowers(pen: Pen) -> None:
    turf(pen, (27, -3))
    for x, y, colour in ((-25, -2, CREAM), (-12, 5, CREAM), (5, -12, "#f7a9c0"), (14, 9, "#f7a9c0")):
        pen.line(f"M{x} {y} L{x} {y + 6}", "#6a9f52", 1.6)
        petals = (around(0, 0, 3, turn * 72 - 90) for turn in range(5))
        bloom = "".join(oval(across, down, 2.2) for across, down in petals)
        with pen.at(x, y, scale=(1, 0.8)):
            pen.line(bloom, "#6a9f52", 1.6, 0.7)
            pen.fill(bloom, colour)
            pen.fill(oval(0, 0, 1.8), "#f5b83a")


def paving(pen: Pen, stones: list[tuple[str, np.ndarray]], joint: str) -> None:
    pen.fill(EVERYWHERE, joint)
    for outline, colour in stones:
        for z, light in ((-0.8, -0.2), (0.8, 0.3), (0, 0)):
            with flat(pen, z):
                pen.fill(outline, tone(colour, light))


def cobbles(pen: Pen) -> None:
    stones = []
    for row in range(-1, 5):
        for column in range(-1, 5):
            random = Random(f"cobble {row % 4} {column % 4}")
            u, v = column * 16 + row % 2 * 8 - HALF, row * 16 - HALF
            outline = box(u + random.uniform(0.8, 1.6), v + random.uniform(0.8, 1.6), 13.6, 13.6, random.uniform(4, 6))
            stones.append((outline, mix("#e6d6b4", "#cdbfa8", random.random())))
    paving(pen, stones, "#b7a283")


def water(pen: Pen) -> None:
    blue = "#62bfe0"
    pen.fill(EVERYWHERE, blue)
    for x, y in ((-18, 5), (20, -4)):
        pen.glow(x, y, 26, 12, "#4aa6d6", 0.4)
    for x, y, size in ((-27, -2, 1), (12, -11, 0.8), (14, 11, 1.1)):
        with pen.at(x, y, scale=size):
            pen.line("M-12 0 Q-6 4 0 -1 Q6 4 12 0", "#d4f3fa", 2, 0.85)
    pen.line("M37 0 L43 0 M-12 16 L-7 16 M-12 -17 L-8 -17", WHITE, 1.6, 0.5)


def mud(pen: Pen) -> None:
    brown = "#a2764c"
    pen.fill(EVERYWHERE, brown)
    for puddle in (oval(-20, 0, 19, 7) + oval(-7, 5, 12, 6), oval(24, -4, 14, 5.5), oval(9, 18, 9, 3.5)):
        with pen.at(0, 1.5):
            pen.fill(puddle, tone(brown, 0.22))
        pen.fill(puddle, tone(brown, -0.36))
        with pen.inside(puddle), pen.at(0, 2):
            pen.fill(puddle, tone(brown, -0.2))
    pen.line("M-28 0 L-19 0 M-10 6 L-6 6 M20 -3 L26 -3", "#dcc3a0", 1.6, 0.8)
    for x, y, size in ((-3, -17, 3.4), (6, -13, 2), (36, 6, 2.6), (-12, 17, 2), (-47, 1, 2)):
        pen.fill(oval(x, y + 1, size * 1.2, size * 0.7), tone(brown, -0.28))
        pen.fill(oval(x, y, size, size * 0.6), tone(brown, 0.25))


def flagstones(pen: Pen) -> None:
    slabs = ((0, 0, 38, 28, 0.1), (38, 0, 26, 28, 0.9), (0, 28, 24, 36, 0.7), (24, 28, 40, 36, 0.3))
    stones = [
        (box(u - HALF + 1, v - HALF + 1, wide - 2, deep - 2, 3.5), mix("#868099", "#78738e", share))
        for u, v, wide, deep, share in slabs
    ]
    paving(pen, stones, "#57516e")
    pen.line("M-19 13 L-10 11 -5 14 3 12", "#57516e", 1.2, 0.6)
    pen.fill(oval(6, -17, 2.4, 1.2) + oval(32, -1, 2, 1) + oval(-34, -3, 2.2, 1.1), "#57516e", 0.45)


def row() -> list[np.ndarray]:
    y, x = np.mgrid[-31.5:32, -63.5:64]
    # A hard edge just outside the diamond: two soft edges would let the background through between them.
    covered = (np.abs(x) / 2 + np.abs(y) < HALF + 1)[..., None]
    cells = []
    for draw in (grass, flowers, cobbles, water, mud, flagstones):
        pen = Pen(128, 64)
        with pen.at(64, 32):
            draw(pen)
        cells.append(pen.pixels() * covered)
    return cells
