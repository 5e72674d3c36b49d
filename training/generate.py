"""Write the training patches: `python -m training.generate FOLDER`. A patch's seed is its index."""

from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np
import typer

from training.patches import make_patch

SHARD_PATCHES = 1000


def _write_shard(path: Path) -> None:
    cv2.setNumThreads(1)
    first = int(path.stem) * SHARD_PATCHES
    patches = [make_patch(seed) for seed in range(first, first + SHARD_PATCHES)]
    arrays = {key: np.concatenate([patch[key] for patch in patches]) for key in patches[0]}
    np.savez(path, allow_pickle=False, **arrays)


def main(folder: Path, shards: int = 60) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{index:03}.npz" for index in range(shards))
    with Pool() as pool:
        pool.map(_write_shard, [path for path in paths if not path.exists()], chunksize=1)


if __name__ == "__main__":
    typer.run(main)
