"""The village's cottage, which stands on the four tiles about the origin."""

from random import Random

import cairo

from isometric import block, facet, left_face, project, right_face, transformed
from pen import CREAM, INK, WHITE, Pen, box, oval, tone
from props import LINE, bush

PLASTER = "#fbeccb"
BEAM = "#8c5e3c"
ROOF = "#e06a4e"
PAINT = "#26a0a4"
# How far the walls and the roof reach from the middle, in `u` and then `v`.
LONG, DEEP = 52, 48
VERGE, EAVE = 59, 57
# Heights.
EAVES, RIDGE = 68, 130


def window(pen: Pen, x: float) -> None:
    with pen.at(x, -40):
        pen.solid(box(-16, -11, 32, 22, 1.5), PAINT, 1.4, 0)
        pen.solid(box(-9, -12, 18, 24, 2), "#ffdf7e", 1.6, 0)
        pen.line("M0 -12 L0 12 M-9 -1 L9 -1", BEAM, 2)
        pen.solid("".join(oval(at, 12, 5, 4) for at in (-10, -3, 4, 10)), "#5fae5c", 1.2, 1)
        for at, colour in ((-9, "#f2788f"), (-2, CREAM), (4, "#f2788f"), (10, CREAM)):
            pen.fill(oval(at, 10.5, 2.3), colour)
        pen.solid(box(-14, 14, 28, 6, 1.5), "#b9814e", 1.4, 1)


def wall(pen: Pen, outline: str, half: float, beams: str, light: float) -> None:
    pen.line(outline, INK, LINE * 2)
    pen.fill(outline, tone(PLASTER, light))
    with pen.inside(outline):
        pen.line(f"M{2 - half} 0 L{2 - half} -90 M{half - 2} 0 L{half - 2} -90 {beams}", tone(BEAM, light), 5.5)
        pen.fill(box(-half, -13, half * 2, 13, 0), tone("#807a90", light))
        for x in range(-DEEP - 6, LONG, 15):
            pen.fill(box(x, -12, 13.4, 11, 3), tone("#b9b5c2", light))


def gable(pen: Pen) -> None:
    outline = f"M{-DEEP} 0 L{DEEP} 0 {DEEP} {-EAVES - 6} 0 {4 - RIDGE} {-DEEP} {-EAVES - 6} Z"
    wall(pen, outline, DEEP, f"M{-DEEP} -72 L{DEEP} -72", -0.17)
    door = "M-16 0 L-16 -44 A0 -44 16 180 360 L16 0 Z"
    pen.line(door, tone(BEAM, -0.15), 9)
    pen.solid(door, tone(PAINT, -0.1), 1.4, 0)
    pen.line("M-6 -57 L-6 -1 M6 -57 L6 -1", tone(PAINT, -0.45), 1.4)
    pen.solid(oval(10, -26, 2.4), "#ffd05a", 1.2, 0)
    pen.solid(oval(0, -92, 9), "#ffdf7e", 2, 0)
    pen.line("M0 -101 L0 -83 M-9 -92 L9 -92", BEAM, 2)


def roof(pen: Pen) -> None:
    slope = facet((-VERGE, 0, RIDGE), (VERGE, 0, RIDGE), (VERGE, EAVE, EAVES), (-VERGE, EAVE, EAVES))
    pen.solid(slope, tone(ROOF, -0.3), LINE, 0)
    random, courses = Random("roof"), 6
    left, down = project(0, EAVE, EAVES - RIDGE)
    # Here x is `u`, and y goes from 0 at the ridge down by 12 to a course.
    with pen.inside(slope), transformed(pen, cairo.Matrix(1, 0.5, left / 12 / courses, down / 12 / courses, 0, -RIDGE)):
        for course in reversed(range(courses)):
            for x in range(-VERGE - course % 2 * 8, VERGE, 17):
                shingle = box(x, course * 12 - 8, 17, 20, 5)
                pen.fill(shingle, tone(ROOF, random.uniform(-0.06, 0.16)))
                pen.line(shingle, tone(ROOF, -0.36), 1.2)
    boards = "M{} {} L{} {} {} {}"
    ends = (*project(VERGE, EAVE, EAVES), *project(VERGE, 0, RIDGE), *project(VERGE, -EAVE, EAVES))
    pen.rod("M{} {} L{} {}".format(*project(-VERGE, 0, RIDGE), *project(VERGE, 0, RIDGE)), tone(ROOF, -0.15), 5, 2)
    pen.rod(boards.format(*ends), "#b9814e", 5.5, LINE)


def chimney(pen: Pen) -> None:
    with pen.inside(facet((-VERGE, 0, RIDGE), (VERGE, 0, RIDGE), (VERGE, 0, 250), (-VERGE, 0, 250))):
        block(pen, (-22, -6), (-22, -6), (90, 138), "#b9b5c2")
        block(pen, (-24, -4), (-24, -4), (138, 144), "#cfcad4")
    pen.fill(facet((-20, -20, 144), (-8, -20, 144), (-8, -8, 144), (-20, -8, 144)), INK)
    pen.fill(oval(3, -166, 5.5, 4.5) + oval(13, -177, 8, 6.5) + oval(22, -180, 7, 6), WHITE, 0.8)


def house(pen: Pen) -> None:
    pen.shadow(2, 4, 124, 58)
    chimney(pen)
    # The underside of the far slope.
    pen.solid(facet((0, 0, RIDGE), (VERGE, 0, RIDGE), (VERGE, -EAVE, EAVES), (0, -EAVE, EAVES)), "#6e4234", 1.6, 0)
    with right_face(pen, LONG):
        gable(pen)
    with left_face(pen, DEEP):
        wall(pen, box(-LONG, -EAVES - 6, LONG * 2, EAVES + 6, 0), LONG, "M0 0 L0 -80", 0)
        pen.fill(box(-LONG, -EAVES - 6, LONG * 2, 19, 0), INK, 0.16)
        window(pen, -24)
        window(pen, 24)
    block(pen, (LONG + 1, LONG + 10), (-17, 17), (0, 4), "#cfcad4", 1.6)
    roof(pen)
    with pen.at(*project(LONG + 5, -37), scale=0.72):
        bush(pen)
