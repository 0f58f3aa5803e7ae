"""The village's creatures. Each stands on the origin and faces right."""

from characters import BOOT, SCARF, SKIN, Pose, eye, hand, side_boot, walker_sideways
from pen import CREAM, INK, WHITE, Pen, box, oval, tone

LINE = 2.6
BLUSH = "#f5907e"


def hero(pen: Pen) -> None:
    pen.shadow(0, 1, 32, 14)
    with pen.at(0, 1, scale=0.92):
        walker_sideways(pen, Pose(stride=0.45))


def villager(pen: Pen) -> None:
    dress, hair = "#7d7fd6", "#eda94a"
    pen.shadow(0, 1, 30, 13)
    with pen.at(0, 1, scale=0.95):
        side_boot(pen, -8, -1, 0, tone(BOOT, -0.2))
        side_boot(pen, 5, 0, 0, BOOT)
        skirt = "M-11 -46 Q-19 -30 -22 -11 Q0 -2 21 -11 Q18 -30 11 -46 Z"
        pen.solid(skirt, dress, LINE, 4)
        pen.solid("M2 -38 L12 -38 Q17 -26 18 -14 Q9 -10 -1 -11 Z", CREAM, 1.4, 1.5)
        for x, y in ((19, -31), (31, -31), (25, -34)):
            pen.solid(oval(x, y, 4.4), "#ea5a45", 1.6, 1.5)
        pen.solid("M12 -29 L37 -29 Q36 -14 30 -14 L19 -14 Q13 -14 12 -29 Z", "#d9a45c", 2.2, 2.5)
        pen.line("M15 -24 L35 -24 M16 -19 L33 -19", BOOT, 1.3)
        pen.rod("M-5 -36 Q-3 -26 8 -27", tone(dress, 0.2), 7, 2)
        hand(pen, 10, -27)
        pen.solid(oval(-19, -38, 4.5, 6) + oval(-17, -47, 6, 7), hair, 2.2, 2)
        head = oval(2, -56, 19.5, 16.5)
        pen.solid(head, SKIN, LINE, 2.5)
        with pen.inside(head):
            pen.fill("M-20 -38 L-10 -42 Q-7 -52 -5 -59 Q6 -59 11 -65 Q15 -59 24 -58 L24 -76 -20 -76 Z", hair)
        pen.solid("M-17 -62 L-31 -70 -28 -60 -31 -53 Z", "#f2788f", 2, 1.5)
        pen.solid("M-19 -54 C-24 -82 14 -84 20 -66 Q-4 -73 -19 -54 Z", "#f2788f", 2.2, 2)
        pen.fill(oval(-12, -68, 1.7) + oval(-3, -74, 1.7) + oval(7, -73.5, 1.7), CREAM)
        eye(pen, 2, -53)
        eye(pen, 15, -53)
        pen.fill(oval(-3, -47, 3.6, 2.3), BLUSH, 0.8)
        pen.line("M6.5 -46.5 Q9 -44 11.5 -46.5", INK, 1.7)


def dog(pen: Pen) -> None:
    fur, patch = "#f6e3c0", "#b8743e"
    pen.shadow(0, 1, 33, 12)
    pen.rod("M-19 -23 Q-31 -27 -29 -40", patch, 5.5, 2.4)
    pen.solid(box(-12, -16, 8, 15, 4) + box(11, -16, 8, 15, 4), tone(fur, -0.2), 2.4, 1)
    body = box(-23, -29, 42, 21, 10) + box(-22, -18, 9, 21, 4.5) + box(3, -18, 9, 21, 4.5)
    pen.solid(body, fur, LINE, 2.5)
    with pen.inside(body):
        pen.fill(oval(-10, -28, 10, 10), patch)
    pen.rod("M5 -27 Q12 -20 21 -23", "#26a0a4", 4, 1.6)
    pen.solid(oval(17, -18, 2.6), SCARF, 1.4, 0.5)
    pen.solid(oval(27, -47, 5, 7), patch, 2.2, 1)
    pen.solid(box(24, -30, 7, 10, 3.5), "#f2788f", 1.6, 1)
    pen.solid(oval(16, -39, 15, 13.5) + oval(28, -34, 10, 7), fur, LINE, 2)
    pen.solid("M9 -51 C-3 -53 -6 -36 -1 -31 C6 -29 10 -40 9 -51 Z", patch, 2.2, 2)
    eye(pen, 19, -41)
    pen.fill(oval(36, -37, 3.8, 3), INK)
    pen.line("M22 -32 Q26 -28.5 31 -30.5", INK, 1.6)


def bat(pen: Pen) -> None:
    fur, wing = "#8666b8", "#b583cf"
    pen.glow(0, 0, 26, 12, "#241838", 0.42, core=0.4)
    with pen.at(0, -70, 6):
        for side in (-1, 0.9):
            with pen.at(0, 0, scale=(side, 1)):
                pen.solid("M10 -5 Q18 -14 26 -25 Q44 -20 50 -1 Q40 -6 35 5 Q26 -1 21 9 Q16 4 10 7 Z", wing, LINE, 2)
                pen.line("M26 -23 Q34 -12 35 2 M26 -23 Q24 -8 21 6", tone(wing, -0.4), 1.6)
                pen.rod("M5 13 L6 19", fur, 2.6, 1.8)
                pen.solid("M2 -13 Q7 -24 14 -28 Q18 -18 14 -7 Z", fur, LINE, 1)
                pen.fill("M8 -14 L13 -22 13 -11 Z", "#f7a9c0")
        pen.solid(oval(0, 0, 17, 16), fur, LINE, 3)
        for x in (-3, 9):
            pen.fill(oval(x, -3, 4.8, 5.4), "#fff0b0")
            pen.fill(oval(x + 1.4, -2.6, 2.4, 3.2), INK)
        pen.fill("M-1.5 6 L0.5 11.5 2.5 7 Z M5 7 L7 11.5 9 6 Z", WHITE)
        pen.line("M-3 5 Q4 8.5 10 5", INK, 1.7)


def ogre_head(pen: Pen, skin: str) -> None:
    pen.rod("M0 -27 Q-1 -35 -8 -37 M4 -27 Q5 -36 11 -38", "#c96a3c", 3.5, 2)
    for x, turn in ((-31, -25), (31, 25)):
        with pen.at(x, -6, turn):
            pen.solid(oval(0, 0, 7, 9), skin, LINE, 2)
            pen.fill(oval(0, 0, 3, 4.5), tone(skin, -0.3))
    pen.solid(oval(1, -6, 28, 24) + oval(3, 10, 34, 20), skin, 3, 4)
    for x, size in ((-2, 7.5), (17, 6)):
        pen.solid(oval(x, -9, size), WHITE, 1.6, 0.5)
        pen.fill(oval(x + 2, -8, 3, 3.4), INK)
    pen.line("M-11 -20 Q-4 -25 4 -22 M13 -20 L23 -18", INK, 3)
    pen.fill(oval(-18, 7, 6, 4), BLUSH, 0.7)
    pen.line("M-11 13 Q9 27 29 12", INK, 2.6)
    pen.solid("M-7 15 Q-8 8 -4 5 Q0 11 0 18 Z M19 17 Q21 11 25 7 Q27 10 26 14 Z", CREAM, 1.4, 1)
    pen.solid(oval(11, 3, 9, 6.5), tone(skin, -0.08), 1.8, 2)


def ogre(pen: Pen) -> None:
    skin, hide, wood = "#8fbf8a", "#d98f45", "#a5703f"
    pen.shadow(0, 2, 88, 38)
    with pen.at(62, -60, 16):
        pen.solid("M-5 18 Q0 22 5 18 L8 -26 Q21 -62 10 -76 Q0 -83 -10 -76 Q-21 -62 -8 -26 Z", wood, 3, 4)
        pen.line("M-6 -66 L-5 -52 M6 -50 L4 -36", tone(wood, -0.4), 2)
        pen.solid("M12 -62 Q16 -76 29 -74 Q26 -60 12 -62 Z", "#5fae5c", 2, 1.5)
    pen.rod("M30 -92 Q46 -64 60 -62", tone(skin, -0.12), 22)
    pen.solid(oval(63, -62, 14, 13), skin, 3, 3)
    pen.line("M66 -66 L75 -65 M65 -59 L74 -58", tone(skin, -0.5), 1.8)
    for x, y in ((20, 2), (-24, 8)):
        pen.solid(box(x - 14, y - 44, 28, 40, 10) + box(x - 15, y - 15, 42, 17, 8), skin, 3, 3)
        pen.line(f"M{x + 13} {y - 5} L{x + 13} {y + 1} M{x + 20} {y - 6} L{x + 20} {y}", tone(skin, -0.5), 1.8)
    belly = "M-34 -108 C-58 -84 -60 -48 -46 -34 Q2 -14 46 -36 C60 -56 52 -90 32 -110 Q0 -122 -34 -108 Z"
    pen.solid(belly, skin, 3, 6)
    pen.fill(oval(11, -66, 32, 27), tone(skin, 0.4))
    pen.line("M13 -56 Q17 -52 21 -57", tone(skin, -0.5), 2.2)
    kilt = "M-53 -52 Q4 -32 52 -54 L50 -28 38 -30 30 -18 16 -24 3 -14 -10 -22 -25 -16 -35 -26 -51 -24 Z"
    pen.solid(kilt, hide, LINE, 3)
    pen.fill(oval(-34, -35, 5, 3.5) + oval(-13, -30, 4, 3) + oval(30, -31, 4, 3), tone(hide, -0.4))
    pen.rod("M-52 -52 Q4 -32 51 -54", BOOT, 6, 2)
    pen.solid(box(8, -50, 15, 14, 4), SCARF, 2, 2)
    pen.solid("M-30 -104 C-56 -112 -76 -78 -73 -52 C-84 -26 -44 -22 -47 -50 Q-46 -70 -34 -80", skin, 3, 4)
    pen.line("M-65 -40 L-65 -33 M-57 -40 L-57 -33", tone(skin, -0.5), 1.8)
    with pen.at(7, -124, 4):
        ogre_head(pen, skin)


SPRITES = {draw.__name__: draw for draw in (hero, villager, dog, bat, ogre)}
