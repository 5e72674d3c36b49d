"""Write scenes to a folder: `python -m training.generate KIND FOLDER`. Seeds are their indices."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import cv2
import typer

from training.closeups.scene import make_closeup
from training.games.scene import make_moments
from training.patches.scene import make_patch
from training.rooms.scene import make_room
from training.shards import Shard, join_shards, save_shard


class SceneKind(StrEnum):
    ROOMS = "rooms"
    PATCHES = "patches"
    CLOSEUPS = "closeups"
    GAMES = "games"


@dataclass(frozen=True)
class Recipe:
    make: Callable[[int], Shard]  # one scene, from its seed
    scenes_a_file: int
    files: int  # enough to train on


RECIPES = {
    SceneKind.ROOMS: Recipe(make_room, scenes_a_file=1, files=9000),  # they differ in size
    SceneKind.PATCHES: Recipe(make_patch, scenes_a_file=1000, files=60),
    SceneKind.CLOSEUPS: Recipe(make_closeup, scenes_a_file=500, files=124),
    SceneKind.GAMES: Recipe(make_moments, scenes_a_file=20, files=100),
}


def _write_file(recipe: Recipe, folder: Path, index: int) -> None:
    """A file that is there is kept, so that a run can be taken up again."""
    path = folder / f"{index:05}.npz"
    if path.exists():
        return
    cv2.setNumThreads(1)
    seeds = range(index * recipe.scenes_a_file, (index + 1) * recipe.scenes_a_file)
    save_shard(path, join_shards([recipe.make(seed) for seed in seeds]))


def main(kind: SceneKind, folder: Path, files: int | None = None) -> None:
    recipe = RECIPES[kind]
    folder.mkdir(parents=True, exist_ok=True)
    with Pool() as pool:
        pool.map(partial(_write_file, recipe, folder), range(files or recipe.files), chunksize=1)


if __name__ == "__main__":
    typer.run(main)
