import collections
import dataclasses
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from games import LAYOUTS

import connect4 as c4

FIXTURE = Path(__file__).with_name("dataset-1.npz")
QUICK = {"stones": [*range(4, 9), *range(24, 29)], "levels": "basic"}


@pytest.fixture(scope="module")
def data():
    return c4.dataset(200, seed=3, threads=2, **QUICK)


def contents(data):
    arrays = [(array.dtype, array.tolist()) for array in (data.scores, data.value, data.moves)]
    return data.positions, arrays, data.size, data.weak


def test_positions_are_distinct_spread_evenly_and_rightly_labelled(solver, data):
    assert len(data) == len({frozenset([position, position.mirror()]) for position in data.positions}) == 200
    assert collections.Counter(position.stones for position in data.positions) == dict.fromkeys(
        QUICK["stones"], 20
    )
    assert [c4.Position(game[game >= 0]) for game in data.moves] == data.positions
    for layout in LAYOUTS:
        result = solver.analyze_batch(data.observations(layout), layout)
        assert np.array_equal(result.scores, data.scores) and np.array_equal(result.value, data.value)


def test_only_the_arguments_decide_the_data(data):
    assert contents(c4.dataset(200, seed=3, threads=1, memory=1, **QUICK)) == contents(data)
    for change in [{"seed": 4}, {"levels": ["basic", "random"]}, {"epsilon": 0.5}]:
        assert c4.dataset(200, **{"seed": 3, **QUICK, **change}).positions != data.positions


def test_the_program_generates_the_same(program, data):
    lines = program("generate", "--count", 200, "--seed", 3, "--stones", "4-8,24-28", "--levels", "basic")
    rows = [line.split() for line in lines.splitlines()]
    assert [c4.Position.parse(row[0]) for row in rows] == data.positions
    assert [list(map(int, row[1:])) for row in rows] == data.scores.tolist()


def test_shards_are_disjoint_and_merge_into_the_whole(data):
    shards = [pickle.loads(pickle.dumps(c4.dataset(200, seed=3, shard=(i, 3), **QUICK))) for i in range(3)]
    assert sum(map(len, shards)) == 200
    assert contents(c4.Dataset.merge(shards)) == contents(data)


def test_merging_drops_repeats_and_mirrors_and_refuses_strangers(data):
    firsts = [c4.dataset(4, stones=1, seed=seed, levels="random") for seed in range(4)]
    assert len({position for part in firsts for position in part.positions}) > 4
    assert contents(c4.Dataset.merge(firsts)) == contents(firsts[0])
    with pytest.raises(ValueError, match="part 1 is .*weak scores"):
        c4.Dataset.merge([data, c4.dataset(4, stones=1, weak=True)])


def test_another_board_with_weak_scores(solver):
    data = c4.dataset(30, stones=range(6, 9), weak=True, width=5, height=4, connect=3)
    assert data.observations("pgx").shape == (30, 4, 5, 2)
    assert np.array_equal(data.scores, solver.analyze_batch(data.positions, weak=True).scores)


def test_a_saved_file_opens_with_numpy_and_loads_whole(data, tmp_path):
    data.save(tmp_path / "train.npz", "openspiel")
    with np.load(tmp_path / "train.npz") as arrays:
        assert np.array_equal(arrays["observations"], data.observations("openspiel"))
        assert np.array_equal(arrays["legal"], data.legal) and arrays["layout"] == "openspiel"
    assert contents(c4.Dataset.load(tmp_path / "train.npz")) == contents(data)


def test_a_failed_save_keeps_the_older_file(data, tmp_path, monkeypatch):
    def fill_the_disk(file, **_):
        file.write(b"PK")
        raise OSError("no space left")

    (tmp_path / "train.npz").write_text("older")
    monkeypatch.setattr(np, "savez_compressed", fill_the_disk)
    with pytest.raises(OSError, match="no space left"):
        data.save(tmp_path / "train.npz")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


def test_saves_that_overlap_leave_one_whole_file(data, tmp_path, monkeypatch):
    both_have_begun, write = threading.Barrier(2, timeout=60), np.savez_compressed

    def write_together(file, **arrays):
        both_have_begun.wait()
        write(file, **arrays)

    monkeypatch.setattr(np, "savez_compressed", write_together)
    parts = [data, c4.dataset(4, stones=1)]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda part: part.save(tmp_path / "train.npz"), parts))
    assert contents(c4.Dataset.load(tmp_path / "train.npz")) in map(contents, parts)
    assert os.listdir(tmp_path) == ["train.npz"]


def test_a_save_keeps_the_mode_and_a_link(data, tmp_path):
    path, link, plain = tmp_path / "train.npz", tmp_path / "link", tmp_path / "plain"
    link.symlink_to(path)
    plain.touch()
    data.save(link)
    assert path.stat().st_mode == plain.stat().st_mode
    for mode in (0o600, 0o664):
        path.chmod(mode)
        data.save(link)
        assert (path.stat().st_mode & 0o777, link.is_symlink()) == (mode, True)


def test_a_save_writes_into_a_pipe(data, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as threads:
        received = threads.submit(pipe.read_bytes)
        data.save(pipe)
    (tmp_path / "copy").write_bytes(received.result())
    assert pipe.is_fifo() and contents(c4.Dataset.load(tmp_path / "copy")) == contents(data)


@pytest.mark.parametrize("name", ["x.parquet", "x.CSV"])
def test_a_name_that_promises_another_format_is_refused(data, tmp_path, name):
    with pytest.raises(ValueError, match=f"not a {name[1:]} file: end the name in .npz"):
        data.save(tmp_path / name)
    assert os.listdir(tmp_path) == []


def test_positions_take_no_room_until_they_are_asked_for(tmp_path):
    data = c4.dataset(5000, stones=range(30, 36), levels="random", memory=1)
    boards = data.observations()
    data.save(tmp_path / "train.npz")
    for lean in (data, c4.Dataset.load(tmp_path / "train.npz"), c4.Dataset.merge([data])):
        assert len(pickle.dumps(lean)) < 60 * len(data)
    assert data.positions is data.positions and np.array_equal(boards, c4.observations(data.positions))
    assert contents(dataclasses.replace(data)) == contents(data) and not hasattr(data, "position")


def test_format_1_still_loads(solver):
    data = c4.Dataset.load(FIXTURE)
    assert (len(data), data.size, data.weak) == (6, (7, 6, 4), False)
    assert np.array_equal(data.scores, solver.analyze_batch(data.positions).scores)


@pytest.mark.parametrize(
    "write, cause",
    [
        (lambda path: path.write_bytes(b""), "not a zip file"),
        (lambda path: path.write_bytes(FIXTURE.read_bytes()[:-99]), "not a zip file"),
        (
            lambda path: path.write_bytes(FIXTURE.read_bytes().replace(b"PK\1\2-\3-", b"PK\1\2-\3z")),
            "version",
        ),
        (lambda path: np.savez(path, other=1), "format"),
        (lambda path: np.savez(path, format=2), "its format is 2"),
        (lambda path: np.savez(path, **{**np.load(FIXTURE), "value": [1]}), "do not agree"),
        (lambda path: np.savez(path, **{**np.load(FIXTURE), "moves": np.zeros((6, 42), int)}), "is full"),
    ],
)
def test_another_file_is_refused(tmp_path, write, cause):
    write(tmp_path / "other.npz")
    with pytest.raises(ValueError, match=f"other.npz is not a whole dataset: .*{cause}"):
        c4.Dataset.load(tmp_path / "other.npz")


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"count": -1}, "count is -1"),
        ({"stones": [42]}, "42"),
        ({"stones": [-1]}, "-1"),
        ({"levels": ["best"]}, "best"),
        ({"shard": (3, 3)}, "shard"),
        ({"stones": 1}, "only"),
    ],
)
def test_refusals_name_the_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        c4.dataset(**{"count": 10, **arguments})


def test_an_index_gives_a_row_or_a_dataset(data):
    position, scores, value, moves = data[np.int64(-3)]
    assert position == data.positions[-3] == c4.Position(moves)
    assert (scores.tolist(), value) == (data.scores[-3].tolist(), data.value[-3])
    assert [row.position for row in data] == data.positions
    assert data[5:50:2].positions == data.positions[5:50:2]
    assert contents(data[[7, 8, 9]]) == contents(data[7:10])
    assert data[data.value > 0].value.tolist() == [value for value in data.value if value > 0]
    assert len(data[[]]) == 0
    with pytest.raises(IndexError):
        data[200]
    for index in ["scores", 1.5, (1, 2), [[1]], None]:
        with pytest.raises(TypeError, match="an index is"):
            data[index]


def openings(data):
    firsts = (c4.Position(row.moves[:8]) for row in data)
    return {min(position.key, position.mirror().key) for position in firsts}


def test_a_split_keeps_games_apart_even_across_seeds():
    whole, other = (c4.dataset(2000, stones=range(26, 34), seed=seed, weak=True) for seed in (0, 1))
    train, test = whole.split(test=0.2)
    assert 300 < len(test) < 500 and set(train.positions + test.positions) == set(whole.positions)
    assert len(train) + len(test) == 2000
    assert openings(whole[:400]) & openings(whole[400:]) and openings(test) & openings(other)
    assert not openings(test) & (openings(train) | openings(other.split(test=0.2)[0]))
    for share in [0, 1, 10, float("nan")]:
        with pytest.raises(ValueError, match="between 0 and 1"):
            whole.split(share)
    with pytest.raises(ValueError, match="too few different openings"):
        whole[:1].split()
    with pytest.raises(ValueError, match="another seed"):
        train.split(test=0.2)
    assert 0.15 < len(train.split(test=0.2, seed=1)[1]) / len(train) < 0.25


def test_the_program_splits_alike(program, data):
    flags = ["--count", 200, "--seed", 3, "--stones", "4-8,24-28", "--levels", "basic", "--test", 0.3]
    for name, part in zip(["train", "test"], data.split(0.3), strict=True):
        lines = "".join(program("generate", *flags, "--split", name, "--shard", f"{k}/2") for k in (1, 2))
        assert [c4.Position.parse(line.split()[0]) for line in lines.splitlines()] == part.positions


def test_an_arrow_table_survives_parquet(data, tmp_path, monkeypatch):
    from pyarrow import parquet

    parquet.write_table(data[::2].to_arrow("pgx"), tmp_path / "data.parquet")
    rows = parquet.read_table(tmp_path / "data.parquet").to_pylist()
    for found, row in zip(rows, data[::2], strict=True):
        assert found == {
            "moves": row.moves,
            "stones": row.position.stones,
            "observation": row.position.to_observation("pgx").ravel().tolist(),
            "scores": row.scores.tolist(),
            "legal": [column in row.position.legal_moves for column in range(7)],
            "value": row.value,
        }
    assert data[:0].to_arrow().num_rows == 0
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ImportError, match="pip install pyarrow"):
        data.to_arrow()
