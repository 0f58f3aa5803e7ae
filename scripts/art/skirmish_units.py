"""The skirmish's units. Each stands on the origin and faces right, on a base of its side's colour."""

from characters import BOOT, HAIR, SCARF, SKIN, eye, hand, side_boot
from pen import CREAM, INK, WHITE, Pen, box, oval, tone

BLUE = "#4a82e8"
RED = "#e8483f"
STEEL = "#cdd3e4"
LINE = 2.4


def stand(pen: Pen, side: str) -> None:
    pen.shadow(1, 4, 36, 15)
    pen.solid(oval(0, 0, 30, 10) + oval(0, 3, 30, 10), tone(side, -0.3), 2, 0)
    pen.fill(oval(0, 0, 30, 10), tone(side, 0.12))


def knight(pen: Pen) -> None:
    horse, mane = "#f6ecdc", "#a8693c"
    stand(pen, BLUE)
    pen.solid("M-23 -30 C-38 -36 -39 -20 -37 -10 Q-28 -14 -23 -24 Z", mane, LINE, 2)
    for x, y, light in ((-13, -1, -0.22), (16, -1, -0.22), (-22, 3, 0), (8, 3, 0)):
        pen.solid(box(x, y - 22, 7.5, 22, 3), tone(horse, light), 2.2, 1)
        pen.fill(box(x, y - 4, 7.5, 4.5, 1), "#6e4234")
    pen.rod("M-3 -26 L22 -72", "#d9a45c", 2.6, 1.6)
    pen.solid("M21 -71 L38 -68 29 -65 34 -59 16 -62 Z", BLUE, 1.6, 1)
    pen.solid("M7 -32 Q6 -52 22 -55 L22 -36 Z", mane, 2.2, 1.5)
    pen.solid("M19 -49 L20 -59 27 -51 Z", horse, 2, 1)
    neck = "M8 -28 Q12 -54 27 -52 Q35 -49 41 -38 Q43 -29 34 -30 L26 -33 Q26 -16 14 -14 Z"
    pen.solid(box(-26, -35, 48, 22, 10) + neck, horse, LINE, 2.5)
    pen.line("M35 -43 L30 -33 Q16 -29 6 -36", BOOT, 1.8)
    with pen.at(27, -43, scale=0.7):
        eye(pen, 0, 0)
    pen.fill(oval(38, -36, 1.2), INK)
    cloth = "M-22 -35 L8 -35 9 -14 Q-7 -9 -23 -14 Z"
    pen.solid(cloth, BLUE, 1.8, 2)
    pen.line("M-21 -16 Q-7 -11.5 7 -16", SCARF, 2.4)
    pen.solid(box(-15, -50, 19, 20, 6), STEEL, 2.2, 2)
    pen.solid("M-5 -70 C-6 -84 -24 -82 -27 -66 Q-17 -72 -12 -64 Z", BLUE, 2, 2)
    helmet = "M-18 -52 C-21 -79 11 -79 8 -52 Q-5 -45 -18 -52 Z"
    pen.solid(helmet, STEEL, LINE, 2.5)
    with pen.inside(helmet):
        pen.fill(box(-7, -63, 20, 7.5, 3.5), INK)
    pen.fill(oval(-2, -59.3, 1.5, 2) + oval(4, -59.3, 1.5, 2), WHITE)
    pen.solid("M-17 -44 Q-7 -47 2 -44 Q3 -28 -7.5 -23 Q-18 -28 -17 -44 Z", CREAM, 2, 2)
    pen.line("M-7.5 -42 L-7.5 -28 M-13 -37 L-2 -37", BLUE, 3.4)


def archer(pen: Pen) -> None:
    stand(pen, BLUE)
    with pen.at(-4, 1):
        with pen.at(-15, -27, -28):
            pen.solid("M-4 -14 L-6 -26 -1 -23 1 -28 5 -23 4 -14 Z", CREAM, 1.8, 1)
            pen.solid(box(-5.5, -15, 11, 26, 3), BOOT, 2.2, 2)
        with pen.at(0, 0, scale=0.78):
            side_boot(pen, -9, 0, 0, tone(BOOT, -0.15))
            side_boot(pen, 8, 0, 0, BOOT)
        tunic = "M-9 -38 Q-15 -24 -16 -11 Q0 -5 15 -11 Q14 -24 9 -38 Z"
        pen.solid(tunic, BLUE, LINE, 3)
        with pen.inside(tunic):
            pen.line("M-17 -19 Q0 -14 17 -19", BOOT, 3.6)
        pen.rod("M8 -30 L28 -29", BLUE, 6, 2)
        pen.solid("M-16 -42 Q-21 -56 -26 -66 Q-14 -72 2 -69 C24 -66 24 -36 2 -34 Q-11 -34 -16 -42 Z", BLUE, LINE, 3)
        face = oval(5, -48, 13, 11.5)
        pen.solid(face, SKIN, 1.6, 1.5)
        with pen.inside(face):
            pen.fill("M-10 -46 Q-2 -50 0 -55 Q8 -53 20 -56 L20 -62 -10 -62 Z", HAIR)
        for x in (4, 13):
            with pen.at(x, -48, scale=0.78):
                eye(pen, 0, 0)
        pen.fill(oval(-1, -43, 2.8, 1.8), "#f5907e", 0.8)
        pen.line("M22 -54 L21 -29 22 -5", CREAM, 1.3)
        pen.rod("M22 -54 C37 -44 37 -15 22 -5", "#d9a45c", 3, 1.8)
        pen.rod("M6 -28 L38 -29", CREAM, 1.6, 1.3)
        pen.solid("M37 -32.5 L44 -29 37 -25.5 Z", STEEL, 1.4, 0)
        pen.rod("M-7 -29 Q-5 -23 4 -26", tone(BLUE, 0.25), 6, 1.8)
        with pen.at(6, -27, scale=0.75):
            hand(pen, 0, 0)


def griffin(pen: Pen) -> None:
    fur = "#eab55c"
    wing = "M2 0 C8 -18 -4 -34 -29 -38 Q-30 -30 -23 -27 Q-31 -26 -32 -24 Q-29 -17 -21 -16 L-27 -12 Q-16 4 2 0 Z"
    stand(pen, BLUE)
    pen.shadow(0, 0, 22, 7)
    with pen.at(0, -29, -6):
        with pen.at(8, -9, 32, 0.9):
            pen.solid(wing, tone(BLUE, -0.15), LINE, 2)
        pen.rod("M-20 0 Q-35 6 -34 -7", fur, 3, 2)
        pen.solid("M-34 -5 Q-42 -9 -35 -17 Q-28 -11 -34 -5 Z", BOOT, 1.8, 1)
        pen.rod("M-8 6 L-12 14 -17 15 M14 4 L23 8 24 13", tone(fur, -0.2), 5, 2)
        pen.rod("M-17 4 L-21 13 -27 15 M7 6 L14 13 14 17", fur, 6, 2)
        pen.solid(oval(-3, 0, 21, 11.5), fur, LINE, 3)
        pen.solid("M14 -27 L5 -32 8 -21 Z", WHITE, 2, 1)
        ruff = "M8 -16 C7 -34 32 -35 32 -18 Q29 -8 24 3 L19 -1 15 6 11 -1 4 1 Q8 -7 8 -16 Z"
        pen.solid(ruff, WHITE, LINE, 2)
        pen.solid("M29 -23 C40 -25 43 -16 39 -10 Q36 -15 28 -13 Z", SCARF, 1.8, 1.5)
        with pen.at(23, -20, scale=0.8):
            eye(pen, 0, 0)
        pen.line("M19 -26 L27 -24", INK, 1.7)
        with pen.at(-1, -3):
            pen.solid(wing, BLUE, LINE, 2)
            pen.line("M-23 -27 L-13 -22 M-21 -16 L-12 -13", tone(BLUE, -0.45), 1.5)
            pen.fill("M1 -1 C5 -13 0 -23 -9 -28 Q-12 -22 -8 -18 Q-14 -14 -9 -9 Q-13 -2 1 -1 Z", tone(BLUE, 0.6))


def goblin(pen: Pen) -> None:
    skin = "#9cc653"
    stand(pen, RED)
    pen.solid(box(-13, -14, 7, 14, 3) + oval(-8, 0, 7, 3.5) + box(3, -14, 7, 14, 3) + oval(9, 0, 7, 3.5), skin, 2.2, 1)
    pen.solid("M-10 -32 L10 -32 15 -9 8 -12 3 -7 -3 -12 -9 -7 -16 -10 Z", RED, LINE, 2.5)
    pen.rod("M8 -25 L22 -19", skin, 4.5, 2)
    with pen.at(24, -19, 18):
        pen.solid("M-2.5 -5 L-3.5 -21 3 -30 Q9 -16 3 -5 Z", STEEL, 1.8, 1.5)
        pen.rod("M-5 -5 L6 -5", BOOT, 2.4, 1.6)
        pen.solid(oval(0, 0, 4), skin, 2, 1)
    pen.solid("M-12 -47 L-34 -52 Q-29 -34 -13 -35 Z M14 -48 L29 -57 Q29 -42 17 -37 Z", skin, LINE, 1.5)
    pen.fill("M-17 -44 L-28 -47 Q-25 -39 -17 -39 Z", "#e89a80")
    pen.solid(oval(1, -41, 18, 14.5), skin, LINE, 2.5)
    pen.solid("M-17 -46 Q-17 -60 -8 -64 Q-14 -66 -19 -63 Q-12 -75 3 -68 Q15 -62 18 -49 Q0 -54 -17 -46 Z", RED, 2.2, 2)
    for x in (-1, 12):
        pen.fill(oval(x, -42, 4.2), "#fff0b0")
        pen.fill(oval(x + 1.2, -41.5, 2, 2.8), INK)
    pen.line("M-6 -48 L3 -45 M16 -48 L9 -45", INK, 2.2)
    pen.fill("M-4 -35 Q5 -32 14 -35 Q6 -24 -4 -35 Z", INK)
    pen.fill("M-1 -34.3 L1.5 -30.5 3.5 -33.7 Z M7 -33.7 L9 -30.5 11 -34.3 Z", WHITE)
    pen.solid(oval(-14, -19, 9.5), "#b9814e", 2.2, 2)
    pen.solid(oval(-14, -19, 3), STEEL, 1.3, 1)


def wolf(pen: Pen) -> None:
    fur, pale = "#8a879e", "#e6e2ea"
    stand(pen, RED)
    tail = "M-19 -25 C-22 -36 -26 -46 -37 -49 C-42 -34 -36 -19 -20 -17 Z"
    pen.solid(tail, fur, LINE, 2)
    with pen.inside(tail):
        pen.fill("M-44 -35 L-36 -39 -33 -35 -30 -41 -22 -40 -36 -54 Z", pale)
    pen.solid(box(-13, -18, 8, 17, 3.5) + box(13, -18, 8, 17, 3.5), tone(fur, -0.25), 2.2, 1)
    legs = box(-24, -22, 9, 25, 4) + oval(-18, 1, 6.5, 3) + box(3, -20, 9, 23, 4) + oval(9, 1, 6.5, 3)
    pen.solid(box(-25, -33, 45, 21, 10) + legs, fur, LINE, 2.5)
    pen.solid("M-12 -34 Q-4 -37 4 -36 L2 -17 -3 -20 -7 -16 -14 -19 Z", RED, 1.8, 1.5)
    pen.solid("M1 -34 L24 -32 Q23 -20 15 -14 Q4 -20 1 -34 Z", RED, 2, 2)
    pen.solid("M15 -50 L22 -63 27 -46 Z", tone(fur, -0.2), 2.2, 1)
    head = "M2 -46 L5 -64 16 -53 Q26 -52 29 -44 L40 -41 Q41 -31 28 -29 Q14 -25 6 -30 L-3 -31 1 -36 -4 -40 Z"
    pen.solid(head, fur, LINE, 2)
    with pen.inside(head):
        pen.fill("M4 -26 Q12 -40 26 -37 L44 -39 44 -24 Z", pale)
    pen.fill("M6 -49 L7 -58 12 -52 Z", "#e89a90")
    pen.fill(oval(39, -40, 3.4, 2.8), INK)
    pen.fill(oval(20, -43, 3.8, 3.4), "#ffe27a")
    pen.fill(oval(21, -42.6, 1.7, 2.5), INK)
    pen.line("M15 -48 L25 -45 M20 -35 Q26 -32 36 -34", INK, 1.9)
    pen.solid("M26 -33 L28 -28 30.5 -33 Z", WHITE, 0.9, 0)


SPRITES = {draw.__name__: draw for draw in (knight, archer, griffin, goblin, wolf)}
