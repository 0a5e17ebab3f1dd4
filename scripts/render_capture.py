"""Draws the output of `tmux capture-pane -e -p -N` as a PNG.

Usage: render_capture.py OUTPUT COLUMNS [light] < capture
"""

import re
import sys

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]

WIDTH, HEIGHT, BORDER = 10, 20, 12
SIXTEEN: list[Colour] = [
    (0, 0, 0), (205, 0, 0), (0, 205, 0), (205, 205, 0), (0, 0, 238), (205, 0, 205), (0, 205, 205),
    (229, 229, 229), (127, 127, 127), (255, 0, 0), (0, 255, 0), (255, 255, 0), (92, 92, 255),
    (255, 0, 255), (0, 255, 255), (255, 255, 255),
]

# Terminals fill block characters exactly, whatever the font: left, top, right, bottom in eighths.
BLOCKS: dict[str, list[tuple[int, int, int, int]]] = {
    **{chr(0x2580 + n): [(0, 8 - n, 8, 8)] for n in range(1, 9)},
    **{chr(0x2590 - n): [(0, 0, n, 8)] for n in range(1, 8)},
    "▀": [(0, 0, 8, 4)], "▘": [(0, 0, 4, 4)], "▝": [(4, 0, 8, 4)], "▖": [(0, 4, 4, 8)],
    "▗": [(4, 4, 8, 8)], "▚": [(0, 0, 4, 4), (4, 4, 8, 8)],
}


def indexed(number: int) -> Colour:
    if number < 16:
        return SIXTEEN[number]
    if number >= 232:
        grey = 8 + 10 * (number - 232)
        return grey, grey, grey
    red, green, blue = ((number - 16) // step % 6 for step in (36, 6, 1))
    level = [0, 95, 135, 175, 215, 255]
    return level[red], level[green], level[blue]


class Pen:
    """The state that SGR escape sequences set."""

    def __init__(self, ink: Colour, paper: Colour) -> None:
        self.usual = [ink, paper]
        self.colours = [ink, paper]
        self.flags: set[int] = set()

    def apply(self, codes: list[int]) -> None:
        while codes:
            code = codes.pop(0)
            if code == 0:
                self.colours, self.flags = list(self.usual), set()
            elif code in (38, 48):
                self.colours[code == 48] = indexed(codes[1])
                del codes[:2]
            elif code in (39, 49):
                self.colours[code == 49] = self.usual[code == 49]
            elif code >= 30:
                self.colours[code // 10 in (4, 10)] = SIXTEEN[code % 10 + 8 * (code >= 90)]
            elif code >= 20:
                self.flags -= {1, 2} if code == 22 else {code - 20}
            else:
                self.flags.add(code)


def main() -> None:
    lines = sys.stdin.read().splitlines()
    is_light = "light" in sys.argv[3:]
    pen = Pen((30, 30, 30), (250, 250, 250)) if is_light else Pen((220, 220, 220), (18, 18, 22))
    size = int(sys.argv[2]) * WIDTH + 2 * BORDER, len(lines) * HEIGHT + 2 * BORDER
    image = Image.new("RGB", size, pen.usual[1])
    draw = ImageDraw.Draw(image)
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
    for row, line in enumerate(lines):
        x, y = BORDER, BORDER + row * HEIGHT
        for codes, character in re.findall(r"\x1b\[([0-9;]*)m|(.)", line):
            if not character:
                pen.apply([int(code or 0) for code in codes.split(";")])
                continue
            ink, paper = pen.colours[::-1] if 7 in pen.flags else pen.colours
            draw.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), paper)
            for left, top, right, bottom in BLOCKS.get(character, []):
                corner = x + left * WIDTH // 8, y + top * HEIGHT // 8
                draw.rectangle((*corner, x + right * WIDTH // 8 - 1, y + bottom * HEIGHT // 8 - 1), ink)
            if character not in BLOCKS:
                shade = (128, 128, 128) if 2 in pen.flags else ink
                draw.text((x, y), character, shade, fonts[1 in pen.flags])
            x += WIDTH
    image.save(sys.argv[1], optimize=True)


if __name__ == "__main__":
    main()
