"""Labelled photos: a picture with a JSON file of the same name beside it, as in `sample_images`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Label = dict[str, Any]


def labelled(folder: Path, sets: str = "") -> Iterator[tuple[Path, Label]]:
    for path in sorted(folder.iterdir()):
        if path.suffix in (".jpg", ".jpeg", ".png") and path.with_suffix(".json").exists():
            label = json.loads(path.with_suffix(".json").read_bytes())
            if "discs" in label and (not sets or label["set"] in sets.split(",")):
                yield path, label
