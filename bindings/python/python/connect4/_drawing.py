"""A position as a picture, for notebooks."""

from ._native import Position

CELL = 32
FILLS = ("#ffffff", "#d7322d", "#f7cf3c")
INKS = ("", "#ffffff", "#3a3000")
LETTERS = ("", "X", "O")


def svg(position: Position) -> str:
    """Stones carry their letter as well as their colour, and columns are numbered from 0."""
    width, height = position.width * CELL, position.height * CELL
    shapes = [f'<rect width="{width}" height="{height}" rx="6" fill="#2456b8"/>']
    for index, owner in enumerate(position.to_observation("kaggle").board):
        y, x = (place * CELL + CELL // 2 for place in divmod(index, position.width))
        shapes.append(f'<circle cx="{x}" cy="{y}" r="13" fill="{FILLS[owner]}"/>')
        if owner:
            shapes.append(f'<text x="{x}" y="{y + 5}" fill="{INKS[owner]}">{LETTERS[owner]}</text>')
    for column in range(position.width):
        shapes.append(f'<text x="{column * CELL + CELL // 2}" y="{height + 16}">{column}</text>')
    if position.winner:
        caption = f"{LETTERS[position.winner]} has won"
    else:
        caption = "A draw" if position.is_over else f"{LETTERS[position.to_move]} to move"
    shapes.append(f'<text x="{width // 2}" y="{height + 36}">{caption}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height + 44}" role="img" '
        f'font-family="sans-serif" font-size="14" text-anchor="middle" fill="#808080">'
        f"<title>{caption}</title>{''.join(shapes)}</svg>"
    )
