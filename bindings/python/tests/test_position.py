import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from games import DRAWN, WON_BY_O, WON_BY_X, random_game

import connect4 as c4
from connect4 import Position

SIZES = [{}, {"width": 4, "height": 4, "connect": 3}, {"width": 16, "height": 7, "connect": 5}]


@pytest.mark.parametrize(
    "text",
    [
        "445",
        "4 4 5",
        "dde",
        "1. d1 d2 2. e1",
        "7/7/7/7/3o3/3xx2 o",
        '{"moves": "445"}',
        ". . . . . . .\n" * 4 + ". . . O . . .\n. . . X X . .\n",
    ],
)
def test_text_counts_from_one_and_lists_from_zero(text):
    assert Position.parse(text) == Position([3, 3, 4]) == Position(np.array([3, 3, 4], np.uint8))


def test_the_board_comes_from_arguments_or_json():
    assert Position.parse("9", width=9, connect=5) == Position([8], width=9, connect=5) != Position([8], 9)
    observation = f'{{"board": {[0] * 19 + [1]}, "mark": 2, "columns": 5, "rows": 4, "inarow": 3}}'
    assert Position.parse(observation) == Position([4], 5, 4, 3)


def test_turns_and_results():
    playing = Position([0] * 6 + [3])
    facts = [
        (p.winner, p.is_over, p.to_move, p.stones, p.legal_moves)
        for p in (playing, WON_BY_X, WON_BY_O, DRAWN)
    ]
    assert facts == [
        (None, False, 2, 7, [1, 2, 3, 4, 5, 6]),
        (1, True, 2, 7, []),
        (2, True, 1, 8, []),
        (None, True, 1, 42, []),
    ]


def test_it_is_a_value():
    position = Position([0, 1, 2])
    assert position.play(3) != position == Position([2, 1, 0]) != "123"
    assert len({position, Position([2, 1, 0]), position.mirror(), Position([0, 1, 2], connect=5)}) == 3
    with pytest.raises(AttributeError):
        position.key = 1


@pytest.mark.parametrize("size", SIZES)
def test_mirror_key_repr_and_pickle_agree_through_a_game(size):
    moves, positions = random_game(1, **size)
    assert len({position.key for position in positions}) == len(positions)
    for ply, position in enumerate(positions):
        assert position.mirror() == Position([position.width - 1 - move for move in moves[:ply]], **size)
        assert eval(repr(position), vars(c4)) == Position.parse(str(position), **size) == position
        assert pickle.loads(pickle.dumps(position)) == copy.deepcopy(position) == position


def test_a_stored_pickle_still_opens():
    stored = (
        b"c__builtin__\ngetattr\n(cconnect4\nPosition\nV_unpickle\ntR"
        b"(C\x10" + bytes(12) + b"\x01\x00\x02\x00(I4\nI4\nI3\nttR."
    )
    assert pickle.loads(stored) == Position([0, 2], 4, 4, 3)


@pytest.mark.parametrize(
    "make, error, message",
    [
        (lambda: Position([3, 7]), ValueError, r"moves\[1\]: there is no column 7: they are 0 to 6"),
        (lambda: Position().play(-1), ValueError, "there is no column -1"),
        (lambda: Position([3] * 6).play(3), ValueError, "column 3 is full"),
        (lambda: WON_BY_X.play(3), ValueError, "the game is already over"),
        (lambda: Position("445"), TypeError, "Position.parse"),
        (lambda: Position([1.5]), TypeError, "float"),
        (lambda: Position(width=-7), ValueError, "width is -7"),
        (lambda: Position(width=12, height=12), ValueError, "the limit is 128"),
        (lambda: Position.parse("448"), ValueError, "move 3"),
    ],
)
def test_refusals_name_the_cause(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_it_draws_itself_for_a_notebook():
    picture = ElementTree.fromstring(Position([3, 3, 4])._repr_svg_())
    texts = [
        (text.text, int(text.get("x")) // 32, int(text.get("y")) // 32) for text in picture.findall("{*}text")
    ]
    assert texts[:4] == [("O", 3, 4), ("X", 3, 5), ("X", 4, 5), ("0", 0, 6)]
    assert (len(picture.findall("{*}circle")), texts[-1][0]) == (42, "O to move")
    assert "X has won" in WON_BY_X._repr_svg_()
    assert "A draw" in DRAWN._repr_svg_()
    assert WON_BY_X.svg() == WON_BY_X._repr_svg_() and WON_BY_X.svg().count("stroke=") == 4


@pytest.mark.parametrize("size", [{}, {"width": 12, "height": 4, "connect": 5}])
def test_its_moves_and_its_fen_lead_back_to_it(size):
    for position in random_game(4, **size)[1]:
        assert Position(position.moves, **size) == position == Position.parse(position.fen(), **size)
    assert Position([3, 3, 4, 2]).fen() == "7/7/7/7/3o3/2oxx2 x"


def test_cells_are_parsed_in_the_order_that_is_given():
    position = Position([3, 3, 4, 2])
    board = np.reshape(position.to_observation("kaggle").board, (6, 7))
    orders = {
        "rows-from-top": board,
        "rows-from-bottom": board[::-1],
        "columns-from-bottom": board[::-1].T,
        "columns-from-top": board.T,
    }
    for order, cells in orders.items():
        for text in (str(cells.ravel().tolist()), str(cells.tolist())):
            assert Position.parse(text, cells=order) == position
    assert Position.parse("1" + "0" * 19, 5, 4, cells="rows-from-bottom") == Position([0], 5, 4)
    with pytest.raises(ValueError, match="give cells=rows-from-bottom"):
        Position.parse(str(board[::-1].ravel().tolist()))
    with pytest.raises(ValueError, match="not one of rows-from-top"):
        Position.parse("4", cells="sideways")
