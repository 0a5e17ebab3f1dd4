import pickle

import pytest

import connect4 as c4
from connect4 import Position


def test_a_timeout_stops_a_search_and_the_solver_goes_on():
    solver = c4.Solver(1)
    with pytest.raises(TimeoutError):
        solver.solve(Position(None, 9, 9), timeout=0.05)
    assert solver.solve(Position([3, 3, 4, 4]), timeout=float("inf")) == 18
    for timeout in (-1, float("nan")):
        with pytest.raises(ValueError, match="timeout is"):
            solver.solve(Position(), timeout=timeout)


def test_a_checkpoint_carries_on_after_a_timeout(tmp_path, program):
    folder, position = tmp_path / "8x4", Position(None, 8, 4)
    with pytest.raises(TimeoutError):
        c4.Solver(1).solve(Position(None, 9, 9), timeout=0, checkpoint=tmp_path / "9x9")
    assert c4.Solver(1).solve(position, checkpoint=folder) == -1
    records = (folder / "records.txt").read_text()
    assert c4.Solver(1).solve(position, weak=True, checkpoint=str(folder)) == -1
    assert program("solve", "--size", "8x4", "--checkpoint", str(folder), input="\n").split() == ["-1"]
    assert (folder / "records.txt").read_text() == records

    with pytest.raises(ValueError, match="it is for 8x4:4:-, not 8x4:4:a"):
        c4.Solver(1).solve(position.play(0), checkpoint=folder)
    with pytest.raises(NotADirectoryError, match="the checkpoint"):
        c4.Solver(1).solve(position, checkpoint=folder / "records.txt" / "more")


def test_a_solver_answers_from_a_book_that_it_is_given(tmp_path, program, monkeypatch):
    book = tmp_path / "5x4.bin"
    program("book", "build", "--size", "5x4", "--stones", "0", "--output", str(book))
    # The board is a draw, so only the book can be the source of this score.
    book.write_bytes(book.read_bytes()[:-1] + bytes([3]))
    monkeypatch.chdir(tmp_path)
    solver = c4.Solver(1, book="5x4.bin")
    monkeypatch.chdir("/")
    for copy in (solver, pickle.loads(pickle.dumps(solver))):
        assert copy.solve(Position(None, 5, 4)) == 3
    assert c4.Solver(1).solve(Position(None, 5, 4)) == 0

    book.write_text("no book")
    with pytest.raises(ValueError, match=r"5x4\.bin: this is not a connect4 book"):
        c4.Solver(book=book)
    with pytest.raises(FileNotFoundError, match="missing"):
        c4.Solver(book=tmp_path / "missing")
    with pytest.raises(TypeError, match="True, False or the path"):
        c4.Solver(book=3.5)
