"""The skirmish's pointy-top hexagons and the marks laid over them, each drawn about the origin."""

import numpy as np

from decorations import tuft
from pen import CREAM, INK, WHITE, Pen, box, oval, polygon, tone
from props import fir, tree

WIDE, TALL = 96, 112
CORNERS = [(0, -56), (48, -28), (48, 28), (0, 56), (-48, 28), (-48, -28)]


def hexagon(size: float, rounding: float = 0) -> str:
    return polygon([(x * size, y * size) for x, y in CORNERS], rounding)


def base(pen: Pen, colour: str) -> None:
    pen.fill(box(-WIDE / 2, -TALL / 2, WIDE, TALL, 0), tone(colour, -0.2))
    face = hexagon(0.96, 0.06)
    pen.fill(face, tone(colour, 0.2))
    with pen.inside(face), pen.at(0.5, 2):
        pen.fill(face, colour)


def tufts(pen: Pen, *places: tuple[float, float]) -> None:
    for x, y in places:
        with pen.at(x, y, scale=0.75):
            tuft(pen, None)


def grass(pen: Pen) -> None:
    base(pen, "#abd577")
    tufts(pen, (-22, -14), (20, 4), (-9, 29))
    pen.line("M8 -28 L6 -32 M12 -28 L13 -33 M-28 14 L-30 10 M-24 14 L-23 9", "#d3eba6", 1.8)
    for x, y in ((25, -19), (17, 28)):
        pen.fill(oval(x, y, 2.8), CREAM)
        pen.fill(oval(x, y, 1.2), "#f5b83a")


def road(pen: Pen) -> None:
    earth = "#e3c58e"
    base(pen, earth)
    pen.glow(0, 0, 40, 42, "#f2deb0", 0.6)
    pen.line("M-30 -10 L-12 -10 M-6 -10 L-2 -10 M4 13 L26 13 M-16 31 L-4 31 M6 -31 L14 -31", tone(earth, -0.13), 2.4)
    for x, y, size in ((21, -15, 4.4), (28, -9, 2.4), (-22, 13, 3.8), (-13, -28, 2.6), (10, 33, 2.8), (-14, 18, 2)):
        pen.fill(oval(x + 0.5, y + 1.4, size * 1.1, size * 0.8), tone(earth, -0.3))
        pen.fill(oval(x, y, size, size * 0.7), "#f1e6cf")


def forest(pen: Pen) -> None:
    base(pen, "#6fae5e")
    trees = ((1, -6, 0.48, False), (-24, 12, 0.48, False), (23, 13, 0.5, True), (-11, 33, 0.47, True))
    for x, y, size, leafy in (*trees, (15, 34, 0.4, False)):
        pen.fill(oval(x + 1, y, 12, 4), "#4f8f52")
        with pen.at(x, y, scale=size):
            if leafy:
                tree(pen, "#4f9f52")
            else:
                fir(pen, snow=False)


def hills(pen: Pen) -> None:
    base(pen, "#c3cb6e")
    for x, y, size in ((10, -10, 0.95), (-13, 11, 1), (11, 31, 0.9)):
        with pen.at(x, y, scale=size):
            crest = "M-29 0 C-19 -8 -15 -27 0 -27 C15 -27 19 -8 29 0"
            mound = crest + " Q0 7 -29 0 Z"
            pen.fill(mound, "#9c9c4e")
            with pen.inside(mound):
                pen.fade("M-30 8 L-30 -30 2 -30 Q15 -12 6 8 Z", "#ece496", "#bcc267")
            pen.line(crest, "#66683c", 2)
            pen.line("M-8 -10 L-9 -13 M-4 -10 L-3 -14", "#8f9a4a", 1.5)


def water(pen: Pen) -> None:
    base(pen, "#5cb8e0")
    pen.glow(0, 2, 42, 46, "#3f9ad2", 0.55)
    for x, y, size in ((5, -28, 0.85), (-20, -8, 1), (19, 8, 1), (-6, 29, 0.9)):
        with pen.at(x, y, scale=size):
            pen.line("M-14 0 Q-7 6 0 -1 Q7 6 14 0", "#dcf5fb", 2.6, 0.9)


def mountain(pen: Pen) -> None:
    base(pen, "#a39e9c")
    for x, y, size in ((19, 15, 0.66), (-6, 22, 1), (13, 31, 0.42)):
        with pen.at(x, y, scale=size):
            peak = polygon([(-34, 0), (-19, -30), (-14, -32), (1, -62), (20, -30), (34, 0), (2, 7)], 0.08)
            pen.line(peak, INK, 3.2 / size)
            pen.fill(peak, "#b4b0c4")
            with pen.inside(peak):
                if size > 0.5:
                    pen.fill("M-22 -30 L-10 -35 -4 -28 3 -37 11 -30 22 -38 0 -70 Z", WHITE)
                pen.fill("M1 -64 L-1 -40 7 -24 1 -12 5 10 40 10 40 -64 Z", "#40386a", 0.4)
                pen.line("M-17 -10 L-12 -19", "#8a86a0", 2)


def row() -> list[np.ndarray]:
    y, x = np.mgrid[0.5 - TALL / 2 : TALL / 2, 0.5 - WIDE / 2 : WIDE / 2]
    # A hard edge, rounded outward: two soft edges would let the background through between them.
    covered = (np.abs(y) + np.abs(x) * 28 / 48 < TALL / 2 + 0.8)[..., None]
    cells = []
    for draw in (grass, road, forest, hills, water, mountain):
        pen = Pen(WIDE, TALL)
        with pen.at(WIDE / 2, TALL / 2):
            draw(pen)
        cells.append(pen.pixels() * covered)
    return cells


def reach(pen: Pen) -> None:
    pen.fill(hexagon(0.88, 0.08), WHITE, 0.35)
    pen.line(hexagon(0.88, 0.08), WHITE, 3.5)


def dot(pen: Pen) -> None:
    pen.fill(oval(0, 0, 10.5), INK)
    pen.fill(oval(0, 0, 8))
