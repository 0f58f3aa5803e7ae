"""The village's things that take one tile. Each stands on the origin."""

from random import Random

import props
from isometric import HALF, block, facet, flat, left_face, project, right_face
from pen import CREAM, INK, WHITE, Pen, box, mix, oval, polygon, star, tone
from props import LINE, WOOD

STONE = "#aaa5ba"
GOLD = "#ffd05a"
IRON = "#5c5870"
SHADE = "#241838"


def tree(pen: Pen) -> None:
    pen.shadow(2, 1, 40, 18)
    with pen.at(0, 3, scale=1.2):
        props.tree(pen)
        for x, y in ((-19, -39), (7, -65), (22, -39), (-4, -49)):
            pen.solid(oval(x, y, 2.8), "#ea5a45", 1, 1)


def fence_shadow(pen: Pen) -> None:
    with left_face(pen):
        for half in (3, 5, 7):
            pen.fill(box(-HALF, 2 - half, HALF * 2, half * 2, 0), SHADE, 0.11)


def picket(x: float, half: float, tall: float) -> str:
    return polygon([(x - half, 0), (x - half, 5 - tall), (x, -tall), (x + half, 5 - tall), (x + half, 0)], 0.08)


def fence(pen: Pen) -> None:
    fence_shadow(pen)
    with left_face(pen):
        # The rails are cut on a pixel's edge, where the next fence takes them up.
        with pen.inside(box(-HALF, -60, HALF * 2, 80, 0)):
            pen.rod("M-40 -9 L40 -9 M-40 -21 L40 -21", tone(CREAM, -0.28), 4, 1.6)
        for x in (-24, -8, 8, 24):
            pen.solid(picket(x, 4, 33), CREAM, 1.7, 2)


def gate_post(pen: Pen, u: float) -> None:
    block(pen, (u - 3.5, u + 3.5), (-3.5, 3.5), (0, 46), tone(WOOD, -0.1), 2)
    pen.solid(oval(*project(u, 0, 51), 5), GOLD, 1.8, 1.5)


def gate_leaf(pen: Pen, hinge: float, toward: int) -> None:
    with pen.at(hinge, 0, scale=(toward, 1)):
        leaf = "M0 -4 L0 -34 Q12 -43 26 -43 L26 -4 Z"
        pen.solid(leaf, "#d39a58", 1.8, 1)
        pen.line("M9 -38 L9 -5 M17.5 -41 L17.5 -5", tone(WOOD, -0.4), 1.3)
        pen.line("M1 -12 L19 -12 M1 -29 L19 -29", IRON, 3.4)


def gate(pen: Pen) -> None:
    fence_shadow(pen)
    gate_post(pen, -30)
    with left_face(pen):
        gate_leaf(pen, -26, 1)
        gate_leaf(pen, 26, -1)
        pen.solid(box(-7, -24, 14, 6, 2), GOLD, 1.5, 1)
    gate_post(pen, 30)


def gate_open(pen: Pen) -> None:
    # The leaves swing opposite ways, so that neither hides the gap.
    for u in (-30, 30):
        pen.shadow(*project(u, -u / 4), 22, 10)
    gate_post(pen, -30)
    with right_face(pen, -30):
        gate_leaf(pen, -5, -1)
    with right_face(pen, 30):
        gate_leaf(pen, 5, 1)
    gate_post(pen, 30)


def masonry(pen: Pen, light: float) -> None:
    face = box(-HALF, -40, HALF * 2, 40, 0)
    pen.fill(face, tone(STONE, light - 0.36))
    with pen.inside(face):
        for course in range(3):
            for at in range(3):
                shade = Random(f"wall {course} {at % 2}").uniform(-0.07, 0.07)
                stone = box(at * 32 - course % 2 * 16 - HALF + 0.8, course * 13 - 39, 30.4, 11.4, 2.5)
                pen.fill(stone, tone(STONE, light + shade))


def wall(pen: Pen) -> None:
    # The shadow and outline stay off the tiles behind, where they would mark a neighbour.
    with flat(pen):
        for reach in (3, 6, 9):
            pen.fill(box(-HALF, 0, HALF * 2, HALF + reach, 0) + box(0, -HALF, HALF + reach, HALF * 2, 0), SHADE, 0.12)
    pen.fill("M-64 -40 L0 -72 64 -40 64 0 0 32 -64 0 Z", tone(STONE, -0.6))
    for face, light in ((left_face, -0.16), (right_face, -0.42)):
        with face(pen, HALF):
            masonry(pen, light)
            pen.fill(box(-HALF, -1, HALF * 2, 2.4, 0), INK)
    with flat(pen, 40):
        pen.fill(box(-HALF - 0.5, -HALF - 0.5, HALF * 2 + 1, HALF * 2 + 1, 0), tone(STONE, -0.25))
        for u, v, light in ((-31, -31, 0.3), (1, -31, 0.22), (-31, 1, 0.2), (1, 1, 0.32)):
            pen.fill(box(u, v, 30, 30, 3), tone(STONE, light))
        pen.fill(oval(-12, -20, 2) + oval(20, 12, 2.4) + oval(14, 19, 1.4) + oval(-20, 14, 1.6), STONE)


def barrel(pen: Pen) -> None:
    pen.shadow(2, 2, 35, 17)
    shape = "M-20 -42 Q-29 -20 -20 1 C-14 13 14 13 20 1 Q29 -20 20 -42 Z"
    pen.solid(shape, WOOD, 2.4, 5)
    with pen.inside(shape):
        pen.line("M-12 -40 Q-17 -14 -12 10 M0 -40 L0 12 M12 -40 Q17 -14 12 10", tone(WOOD, -0.4), 1.4)
        pen.line("M-25 -33 C-16 -19 16 -19 25 -33 M-25 -12 C-16 2 16 2 25 -12", IRON, 4.5)
    pen.solid(oval(0, -42, 20, 10), tone(WOOD, 0.3), 2, 0)
    pen.fill(oval(0, -41.5, 16, 7.4), WOOD)
    pen.line("M-13 -44 L6 -35 M-4 -48 L14 -39", tone(WOOD, -0.35), 1.3)


def coffer(pen: Pen) -> None:
    """The chest without its lid."""
    block(pen, (-21, 21), (-14, 14), (0, 21), "#b5683c")
    with left_face(pen, 14):
        pen.line("M-20 -10 L20 -10", "#7d4530", 1.3)
        pen.fill(box(-17, -21, 5, 21, 0) + box(12, -21, 5, 21, 0), GOLD)
    with right_face(pen, 21):
        pen.line("M-5 -13 A0 -12 5 180 0 L5 -13", tone(GOLD, -0.2), 2)


def chest_lock(pen: Pen) -> None:
    with left_face(pen, 14):
        pen.solid(box(-4.5, -22, 9, 12, 2.5), GOLD, 1.4, 1)
        pen.line("M0 -18 L0 -14", INK, 2.2)


def lid_strip(start: float, end: float) -> str:
    """The part of the shut lid's curved top that shows, between two values of `u`."""
    profile = ((14, 21), (13.2, 26), (10.5, 30.5), (6, 33.8), (0, 35), (-6, 33.8), (-10.5, 30.5))
    return facet(*[(start, v, z) for v, z in profile], *[(end, v, z) for v, z in reversed(profile)])


def chest(pen: Pen) -> None:
    pen.shadow(2, 3, 48, 23)
    coffer(pen)
    pen.solid(lid_strip(-21, 21), "#cf8048", LINE, 0)
    pen.fill(lid_strip(-17, -12) + lid_strip(12, 17), tone(GOLD, 0.15))
    with right_face(pen, 21):
        pen.solid("M-14 -21 A0 -21 14 180 360 Z", tone("#b5683c", -0.3), 1.4, 0)
    chest_lock(pen)


def chest_open(pen: Pen) -> None:
    pen.shadow(2, 3, 48, 23)
    block(pen, (-21, 21), (-22, -15), (21, 48), "#b5683c")
    with left_face(pen, -15):
        pen.fill(box(-17.5, -44.5, 35, 22, 2), "#7a3348")
    coffer(pen)
    pen.fill(facet((-19, -12, 21), (19, -12, 21), (19, 12, 21), (-19, 12, 21)), INK)
    pen.glow(0, -30, 46, 34, "#ffe9a0", 0.5)
    pen.solid("M-29 -24 Q-16 -42 0 -38 Q17 -35 29 -18 L7 -7 Z", "#f5b83a", 1.2, 1, "#a5662a")
    coins = ((-8, -36), (4, -33), (-18, -27), (-6, -27), (15, -25), (5, -22), (-7, -19), (17, -18), (6, -13))
    for x, y in (*coins, (-27, 14), (-16, 20)):
        pen.solid(oval(x, y, 4.8, 3), "#ffe27a", 0.9, 1, "#a5662a")
    chest_lock(pen)
    pen.fill(star(-22, -46, 7, 1.8, 4) + star(22, -36, 5.5, 1.5, 4), WHITE)


def stairs_down(pen: Pen) -> None:
    with flat(pen):
        pen.solid(box(-28, -28, 56, 56, 2), "#d39a58", 1.8, 0)
    hole = facet((-22, -22, 0), (22, -22, 0), (22, 22, 0), (-22, 22, 0))
    pen.fade(hole, "#4a4160", SHADE)
    with pen.inside(hole):
        for step in range(4):
            u, z = step * 8 - 22, -2 - step * 6
            tread = facet((u, -22, z), (u + 8, -22, z), (u + 8, 22, z), (u, 22, z))
            riser = facet((u + 8, -22, z), (u + 8, -22, z - 6), (u + 8, 22, z - 6), (u + 8, 22, z))
            pen.fill(riser, mix("#6c6484", SHADE, step * 0.3))
            pen.fill(tread, mix("#e6e0e0", SHADE, step * 0.22))
            pen.line(tread, INK, 1)
    pen.line(hole, INK, 2)
    # The door leans back from its hinges.
    door = facet((-24, -27, 0), (24, -27, 0), (24, -37, 24), (-24, -37, 24))
    pen.solid(door, WOOD, LINE, 1.5)
    for u in (-12, 0, 12):
        pen.line(facet((u, -27, 0), (u, -37, 24)), tone(WOOD, -0.4), 1.3)
    for v, z in ((-29, 5), (-35, 19)):
        pen.line(facet((-22, v, z), (22, v, z)), IRON, 3)
    pen.line(oval(*project(0, -32, 12), 3.6), GOLD, 2)


def stairs_up(pen: Pen) -> None:
    pen.shadow(2, 3, 62, 30)
    for step in range(4):
        v, top = step * 14 - 28, 48 - step * 12
        block(pen, (-25, 25), (v, v + 14), (0, top), "#968fa8", 1.8)
        joint = step % 2 * 18 - 9
        with flat(pen, top):
            pen.fill(box(-25, v, 50, 14, 1), "#e2dcdc")
            pen.line(f"M{joint} {v + 1} L{joint} {v + 13}", STONE, 1.2)
        with left_face(pen, v + 14):
            pen.line(f"M{-joint} {1 - top} L{-joint} {11 - top}", IRON, 1.2)
    pen.glow(12, -48, 50, 32, "#fff0b0", 0.35)


def dot(pen: Pen) -> None:
    pen.glow(0, 1.5, 15, 8, SHADE, 0.35, core=0.55)
    pen.fill(oval(0, 0, 11, 5.5))


SPRITES = {
    draw.__name__.replace("_", "-"): draw
    for draw in (tree, fence, gate, gate_open, wall, barrel, chest, chest_open, stairs_down, stairs_up, dot)
}
