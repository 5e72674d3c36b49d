"""Write training examples: `python -m training.generate KIND FOLDER`. Seeds are their indices."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np
import typer

from training.closeups.scenes import make_closeup
from training.patches import make_patch
from training.rooms.pictures import make_example as make_room

Maker = Callable[[int], dict[str, np.ndarray]]


class Kind(StrEnum):
    ROOMS = "rooms"
    PATCHES = "patches"
    CLOSEUPS = "closeups"


# What makes one example, how many go into a file, and how many files are enough.
RECIPES: dict[Kind, tuple[Maker, int, int]] = {
    Kind.ROOMS: (make_room, 1, 9000),
    Kind.PATCHES: (make_patch, 1000, 60),
    Kind.CLOSEUPS: (make_closeup, 500, 124),
}


def _write_file(kind: Kind, path: Path) -> None:
    cv2.setNumThreads(1)
    make, count, _ = RECIPES[kind]
    first = int(path.stem) * count
    examples = [make(seed) for seed in range(first, first + count)]
    arrays = {key: np.concatenate([one[key] for one in examples]) for key in examples[0]}
    np.savez(path, allow_pickle=False, **arrays)


def main(kind: Kind, folder: Path, files: int | None = None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{index:05}.npz" for index in range(files or RECIPES[kind][2]))
    with Pool() as pool:
        pool.map(partial(_write_file, kind), [p for p in paths if not p.exists()], chunksize=1)


if __name__ == "__main__":
    typer.run(main)
