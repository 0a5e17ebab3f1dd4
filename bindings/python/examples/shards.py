"""Labels one dataset in shards with Dask, and merges them.

pip install dask
python shards.py train.npz

For a cluster, make a `distributed.Client` and leave out `scheduler`.
"""

import sys

import dask

import connect4 as c4

SHARDS = 8

if __name__ == "__main__":
    label = dask.delayed(c4.dataset)
    shards = [label(20_000, seed=0, shard=(index, SHARDS), threads=1) for index in range(SHARDS)]
    data = c4.Dataset.merge(dask.compute(*shards, scheduler="processes", chunksize=1))
    data.save(path := sys.argv[1] if len(sys.argv) > 1 else "train.npz")
    print(f"Wrote {data!r} to {path}")
