"""The village's projection. `u` runs to the lower right, `v` to the lower left and `z` up.

A tile reaches `HALF` each way from its middle in `u` and `v`, which makes it a diamond of 128 by 64 pixels.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeAlias

import cairo

from pen import INK, Pen, polygon, tone
from props import LINE, Colour

HALF = 32
Point: TypeAlias = tuple[float, float, float]
Span: TypeAlias = tuple[float, float]


def project(u: float, v: float, z: float = 0) -> tuple[float, float]:
    return u - v, (u + v) / 2 - z


def facet(*corners: Point) -> str:
    return polygon([project(*corner) for corner in corners])


@contextmanager
def transformed(pen: Pen, matrix: cairo.Matrix) -> Iterator[None]:
    with pen.at(0, 0):
        pen.context.transform(matrix)
        yield


def flat(pen: Pen, z: float = 0) -> AbstractContextManager[None]:
    """Draws on a level surface: x is `u` and y is `v`."""
    return transformed(pen, cairo.Matrix(1, 0.5, -1, 0.5, 0, -z))


def left_face(pen: Pen, v: float = 0) -> AbstractContextManager[None]:
    """Draws on an upright that faces the lower left: x is `u` and y is `-z`."""
    return transformed(pen, cairo.Matrix(1, 0.5, 0, 1, -v, v / 2))


def right_face(pen: Pen, u: float = 0) -> AbstractContextManager[None]:
    """Draws on an upright that faces the lower right: x is `-v` and y is `-z`."""
    return transformed(pen, cairo.Matrix(1, -0.5, 0, 1, u, u / 2))


def block(pen: Pen, u: Span, v: Span, z: Span, colour: Colour, outline: float = LINE) -> None:
    """An outlined box, lit from the upper left."""
    (back, right), (far, left), (low, high) = u, v, z
    top = facet((back, far, high), (right, far, high), (right, left, high), (back, left, high))
    lit = facet((back, left, low), (right, left, low), (right, left, high), (back, left, high))
    shaded = facet((right, far, low), (right, left, low), (right, left, high), (right, far, high))
    pen.line(top + lit + shaded, INK, outline * 2)
    for face, light in ((shaded, -0.3), (lit, -0.08), (top, 0.22)):
        pen.fill(face, tone(colour, light))
        pen.line(face, tone(colour, light), 0.6)
