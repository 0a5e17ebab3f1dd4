"""Two gdb commands for the assembly, `board` and `fields`. `make debug` loads them."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import gdb

LAYOUT_SOURCE = Path(__file__).resolve().parents[2] / "src/abi/layout"
NUMBER_SIZES = {"8": 1, "16": 2, "32": 4, "64": 8, "size": 8}
POINTERS = ("*", "unsafe extern", "Option<")
SHOWN_ELEMENTS = 16

# These follow asm/include/bitboard.inc, asm/games/lines/state.inc and asm/games/atoms.asm.
ALL_CELLS = 0x3F3F3F3F3F3F3F
SPOTS_OFFSET = 24
ATOM_DIGITS_OFFSET = 16


@cache
def constants() -> dict[str, int]:
    """The constants, offsets and sizes with which the program was assembled."""
    program = Path(gdb.selected_inferior().progspace.filename or ".")
    given = os.environ.get("CONNECT4_LAYOUT")
    written = [Path(given)] if given else list(program.parent.glob("build/connect4-*/out/layout.inc"))
    if not written:
        raise gdb.GdbError("The program is not where cargo built it: start gdb with make debug.")
    text = max(written, key=lambda path: path.stat().st_mtime).read_text()
    return {name: int(value) for name, value in re.findall(r"(\S+) equ (-?\d+)", text)}


@cache
def structures() -> dict[str, dict[str, str]]:
    """Each structure's fields, with their Rust types."""
    source = "".join(path.read_text() for path in LAYOUT_SOURCE.glob("*.rs"))
    bodies = re.findall(r"struct (\w+) \{\n(.*?)\n    \}", source, re.DOTALL)
    return {name: dict(re.findall(r"^ {8}(\w+):\s+(.*),$", body, re.MULTILINE)) for name, body in bodies}


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def number(address: int, size: int = 8, signed: bool = False) -> int:
    return int.from_bytes(read(address, size), "little", signed=signed)


def evaluate(expression: str) -> int:
    if not gdb.selected_inferior().pid:
        raise gdb.GdbError("The program is not running: set a breakpoint, and run.")
    return int(gdb.parse_and_eval(expression)) % 2**64


def symbol_at(address: int) -> str:
    """The name of what starts exactly there, if anything does."""
    found = re.match(r"(\S+) in section", gdb.execute(f"info symbol {address}", to_string=True))
    return found[1] if found else ""


def size_of(kind: str) -> int:
    if kind.startswith(POINTERS):
        return 8
    if array := re.fullmatch(r"\[(.*); (.*)\]", kind):
        return size_of(array[1]) * length_of(array[2])
    return constants().get(f"{kind}_size") or NUMBER_SIZES[kind[1:]]


def length_of(expression: str) -> int:
    spelled_out = re.sub(r"(?:\w+::)*([A-Z]\w*)", lambda name: str(constants()[name[1]]), expression)
    return int(gdb.parse_and_eval(spelled_out))


def describe(kind: str, address: int, indent: str = "") -> str:
    """The value of this Rust type at the address."""
    if kind in structures():
        lines = []
        for field, field_kind in structures()[kind].items():
            offset = constants()[f"{kind}.{field}"]
            text = describe(field_kind, address + offset, indent + "    ")
            lines.append(f"{indent}    +{offset:<5} {field} = {text}\n")
        return f"{kind} {{\n{''.join(lines)}{indent}}}"
    if array := re.fullmatch(r"\[(.*); (.*)\]", kind):
        return describe_array(array[1], length_of(array[2]), address, indent)
    if kind.startswith(POINTERS):
        target = number(address)
        if target and kind.endswith("c_char") and kind.startswith("*"):
            return repr(gdb.Value(target).cast(gdb.lookup_type("char").pointer()).string("utf-8", "replace"))
        return f"{target:#x} {symbol_at(target)}".rstrip()
    value = number(address, size_of(kind), signed=kind.startswith("i"))
    return f"{value} ({value:#x})" if kind == "u64" else str(value)


def describe_array(element: str, length: int, address: int, indent: str) -> str:
    if element == "u8":
        return repr(read(address, min(length, 5 * SHOWN_ELEMENTS)).rstrip(b"\0"))
    shown = 2 if element.startswith("[") else SHOWN_ELEMENTS
    values = [describe(element, address + n * size_of(element), indent) for n in range(min(length, shown))]
    return f"[{', '.join(values)}{', ...' if length > shown else ''}]"


@dataclass
class Grid:
    title: str
    width: int
    height: int
    cell: Callable[[int, int], str]
    """What stands in a row, counted from the top, and a column."""

    def draw(self) -> str:
        rows = [[self.cell(row, column) for column in range(self.width)] for row in range(self.height)]
        rows.append([str(column) for column in range(self.width)])
        return "\n".join([self.title, *("".join(f"{cell:>3}" for cell in row) for row in rows)])


def bitboard_grid(title: str, layers: dict[str, int]) -> Grid:
    """Bits beyond the 7x6 board make it show all 8x8."""
    width, height = (8, 8) if any(bits & ~ALL_CELLS for bits in layers.values()) else (7, 6)

    def cell(row: int, column: int) -> str:
        bit = 8 * column + height - 1 - row
        return "".join(letter for letter, bits in layers.items() if bits >> bit & 1) or "."

    return Grid(title, width, height, cell)


def position_grid(mine: int, theirs: int) -> Grid:
    mover, other = "OX" if bin(mine | theirs).count("1") % 2 else "XO"
    return bitboard_grid(f"Bitboards: mine is {mover}, theirs is {other}", {mover: mine, other: theirs})


def board_grid(board: int) -> Grid:
    width, height, turn = (
        number(board + constants()[f"Board.{field}"], 4) for field in ("width", "height", "turn")
    )
    state, table = board + constants()["Board.state"], symbol_at(number(board))
    title = f"Board: {'XO'[turn]} to move"

    def on_grid8(row: int, column: int) -> str:
        def has(offset: int) -> int:
            return number(state + offset) >> (8 * row + column) & 1

        digits = range(3) if "atoms" in table else range(0)
        atoms = sum(has(ATOM_DIGITS_OFFSET + 8 * digit) << digit for digit in digits)
        return f"{atoms or ''}{'.XO'[has(0) + 2 * has(8)]}"

    def on_spots(row: int, column: int) -> str:
        return ".XO#"[number(state + SPOTS_OFFSET + (row + 1) * (width + 1) + column + 1, 1) & 3]

    if "standard" in table:
        return bitboard_grid(title, {"XO"[turn]: number(state), "OX"[turn]: number(state + 8)})
    return Grid(title, width, height, on_grid8 if "atoms" in table or "inkwar" in table else on_spots)


def is_board(address: int) -> bool:
    try:
        return re.fullmatch(r"c4_\w+_game", symbol_at(number(address))) is not None
    except gdb.MemoryError:
        return False


def char_grid(board: int, size: str) -> Grid:
    """The board of the course's first track. A byte that is no letter shows in hexadecimal."""
    width, height = map(int, size.split("x"))
    cells = [chr(byte) if 32 < byte < 127 else f"{byte:02x}" for byte in read(board, width * height)]
    title = f"char board[{height}][{width}]"
    return Grid(title, width, height, lambda row, column: cells[row * width + column])


def grid_behind(value: int) -> Grid:
    if size := os.environ.get("CONNECT4_CHAR_BOARD"):
        return char_grid(value, size)
    bitboard = bitboard_grid(f"Bitboard {value:#x}", {"#": value})
    # The addresses of a running program always have a bit in a spare row.
    if not value & ~ALL_CELLS:
        return bitboard
    try:
        if is_board(value):
            return board_grid(value)
        mine, theirs = number(value), number(value + 8)
        if not (mine | theirs) & ~ALL_CELLS:
            return position_grid(mine, theirs)
        if is_board(session := number(value + constants()["Console.session"])):
            return board_grid(session)
    except gdb.MemoryError:
        return bitboard
    raise gdb.GdbError(f"{value:#x} points to no Board, Session, Console or Bitboards.")


class BoardCommand(gdb.Command):
    """Draw the board or bitboard behind a register.
    Usage: board $rdi         a bitboard, or the address of a Board, Session, Console or Bitboards;
                              in the course's first track, the address of a char board
           board $rdi $rsi    the bitboards of the side to move and its opponent"""

    def invoke(self, argument: str, from_tty: bool) -> None:
        expressions = gdb.string_to_argv(argument)
        if len(expressions) not in (1, 2):
            raise gdb.GdbError("Give one register or two, as in: board $rdi")
        try:
            values = [evaluate(expression) for expression in expressions]
            print((position_grid(*values) if len(values) == 2 else grid_behind(values[0])).draw())
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None


class FieldsCommand(gdb.Command):
    """Print a structure by field name, with each field's offset.
    Usage: fields Board $rdi          the whole structure at that address
           fields Board.turn $rdi     one field of it"""

    def invoke(self, argument: str, from_tty: bool) -> None:
        path, _, expression = argument.partition(" ")
        kind, *fields = path.split(".")
        if kind not in structures() or not expression:
            known = ", ".join(sorted(structures()))
            raise gdb.GdbError(f"Give a structure and its address, as in: fields Board $rdi\nOne of: {known}")
        try:
            address = evaluate(expression)
            for field in fields:
                if field not in structures().get(kind, {}):
                    raise gdb.GdbError(f"{kind} has no field called {field}.")
                kind, address = structures()[kind][field], address + constants()[f"{kind}.{field}"]
            print(describe(kind, address))
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None


BoardCommand("board", gdb.COMMAND_DATA)
FieldsCommand("fields", gdb.COMMAND_DATA)
