import sys
import types

import numpy as np
import pytest
from games import LAYOUTS, WON_BY_O, WON_BY_X, random_game

import connect4 as c4
from connect4 import Position

GAME = random_game(2)[1]
FOUR = [Position(moves) for moves in ([], [3], [3, 3], [3, 3, 4])]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", [{}, {"width": 4, "height": 16, "connect": 3}, {"width": 9, "height": 7}])
def test_observations_read_back(layout, size):
    for position in random_game(3, **size)[1]:
        assert Position.from_observation(position.to_observation(layout), layout, **size) == position


def test_pgx_has_the_observer_first_and_the_top_row_first():
    board = Position([3, 3, 4]).to_observation("pgx")
    assert (board.shape, board.dtype) == ((6, 7, 2), bool)
    assert np.argwhere(board).tolist() == [[4, 3, 0], [5, 3, 1], [5, 4, 1]]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_dtype_and_any_strides_are_read(solver, layout):
    boards, expected = c4.observations(FOUR, layout), solver.analyze_batch(FOUR).scores
    dtypes = [*np.typecodes["AllInteger"], *np.typecodes["Float"], ">i4", ">f8"]
    forms = [boards.astype(dtype) for dtype in dtypes + ([] if layout == "kaggle" else [bool])]
    forms += [np.asfortranarray(boards), boards.repeat(2, axis=0)[::2], boards[..., ::-1].copy()[..., ::-1]]
    forms += [np.broadcast_to(boards, boards.shape), boards.tolist(), tuple(boards), iter(boards)]
    forms += [[position.to_observation(layout) for position in FOUR]]
    for form in forms:
        assert np.array_equal(solver.analyze_batch(form, layout).scores, expected)


class BFloat16Tensor:
    """What matters of torch's, which is too large to install for one test."""

    def __init__(self, values):
        self.float = lambda: types.SimpleNamespace(numpy=lambda: np.asarray(values, np.float32))
        self.detach = self.cpu = lambda: self
        self.is_floating_point, self.element_size = lambda: True, lambda: 2

    def __array__(self, dtype=None, copy=None):
        raise TypeError("Got unsupported ScalarType BFloat16")


def test_tensors_that_numpy_cannot_take_are_read(solver, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", types.SimpleNamespace(Tensor=BFloat16Tensor))
    boards, expected = c4.observations(FOUR), solver.analyze_batch(FOUR).scores
    masked = {"observation": BFloat16Tensor(boards), "action_mask": BFloat16Tensor(np.ones((4, 7)))}
    for form in (BFloat16Tensor(boards), list(map(BFloat16Tensor, boards)), masked):
        assert np.array_equal(solver.analyze_batch(form).scores, expected)
    assert Position.from_observation(BFloat16Tensor(boards[3]), "pettingzoo") == FOUR[3]


def test_flat_layouts_are_also_read_unflattened():
    for layout, shape in [("openspiel", (3, 6, 7)), ("kaggle", (6, 7))]:
        assert Position.from_observation(c4.observations([GAME[9]], layout).reshape(shape), layout) == GAME[9]


def test_a_vector_environment_gives_a_dict_of_arrays(solver):
    batch = {"observation": c4.observations(FOUR), "action_mask": np.ones((4, 7))}
    assert solver.analyze_batch(batch).value.tolist() == [solver.solve(position) for position in FOUR]


def test_the_last_board_may_be_seen_by_the_winner():
    for position in (WON_BY_X, WON_BY_O):
        assert Position.from_observation(position.to_observation("pgx")[..., ::-1], "pgx") == position


def with_cell(index, value):
    def spoil(board):
        board = board.copy()
        board[index] = value
        return board

    return spoil


@pytest.mark.parametrize(
    "layout, spoil, cause",
    [
        ("pettingzoo", lambda board: board[..., ::-1], "the planes are swapped"),
        ("pgx", lambda board: np.roll(board, -1, axis=0), "a stone is floating"),
        ("pgx", lambda board: board[::-1], "a stone is floating.*upside down"),
        ("pgx", with_cell((5, 3, 0), 1), "a cell is set in both planes"),
        ("pgx", with_cell((5, 0, 1), 1), "impossible counts"),
        ("pgx", with_cell((5, 0, 0), 0.5), "a cell holds 0.5, but must be 0 or 1"),
        ("pgx", with_cell((5, 0, 0), np.nan), "a cell holds nan"),
        ("pgx", with_cell((5, 0, 0), 256), "a cell holds 256"),
        ("pgx", lambda board: board[1:], r"the .*shape.*\(5, 7, 2\)"),
        ("openspiel", lambda board: board.reshape(3, 42)[[1, 0, 2]].ravel(), "the two players' .* swapped"),
        ("openspiel", with_cell(125, 0), "each cell must be set in exactly one"),
        ("kaggle", lambda board: np.where(board, 3 - board, 0), "the two players' .* swapped"),
        ("kaggle", with_cell(41, -1), "a cell holds -1.0, but must be 0, 1 or 2"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_bad_board_is_refused_with_its_row_and_cause(solver, layout, spoil, cause):
    good = c4.observations([FOUR[3]], layout)[0].astype(float)
    with pytest.raises(ValueError, match=f"^row 300: {cause}"):
        solver.analyze_batch([good] * 300 + [spoil(good), good], layout)
    with pytest.raises(ValueError, match=f"^{cause}"):
        Position.from_observation(spoil(good), layout)


def test_a_swap_with_equal_counts_is_seen_if_no_game_reaches_it():
    with pytest.raises(ValueError, match="the planes are swapped"):
        Position.from_observation(FOUR[2].to_observation("pgx")[..., ::-1], "pgx")


@pytest.mark.parametrize(
    "boards, layout, error, message",
    [
        (np.zeros((3, 7, 6, 2)), "pgx", ValueError, r"shape is \(7, 6, 2\).*\(6, 7, 2\).*width and height"),
        (np.zeros((3, 2, 6, 7)), "pgx", ValueError, r"shape is \(2, 6, 7\)"),
        (np.zeros((6, 7, 2)), "pgx", ValueError, "that of one board"),
        (np.zeros(()), "pgx", ValueError, r"shape is \(\)"),
        (np.zeros((1, 42), complex), "kaggle", ValueError, "the dtype is complex128"),
        (np.full((1, 42), "0"), "kaggle", ValueError, "the dtype is <U1"),
        ([[None] * 42], "kaggle", ValueError, "the dtype is object"),
        ([{"board": [0] * 42}, {"mark": 2}], "kaggle", ValueError, "row 1: the observation has no 'board'"),
        ([{"board": [0] * 42, "mark": 2}], "kaggle", ValueError, "row 0: mark is 2"),
        ([{"board": [0] * 42, "mark": 0}], "kaggle", ValueError, "row 0: mark must be 1 or 2"),
        ({"board": [[0] * 42], "mark": 1}, "kaggle", ValueError, "a mark for each board"),
        (FOUR, "gym", ValueError, "no layout 'gym'. Layouts: pettingzoo, pgx, openspiel, kaggle"),
        ([Position(), Position(connect=5)], "pgx", ValueError, "row 1: the board is 7x6 with 5 to connect"),
        ([Position(), "44"], "pgx", TypeError, "row 1: expected a Position, not str"),
        (Position(), "pgx", TypeError, "a list of positions"),
    ],
)
def test_a_bad_batch_is_refused(solver, boards, layout, error, message):
    with pytest.raises(error, match=message):
        solver.analyze_batch(boards, layout)
