"""Labelled photos: a picture with a JSON file of the same name beside it, as in `sample_images`."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations, product
from pathlib import Path
from typing import Any

from scoring.colors import kinship

Label = dict[str, Any]


def labelled(folder: Path, sets: str = "") -> Iterator[tuple[Path, Label]]:
    for path in sorted(folder.iterdir()):
        if path.suffix in (".jpg", ".jpeg", ".png") and path.with_suffix(".json").exists():
            label = json.loads(path.with_suffix(".json").read_bytes())
            if "discs" in label and (not sets or label["set"] in sets.split(",")):
                yield path, label


def has_totals(totals: Mapping[str, int], label: Label) -> bool:
    """Whether each side has a total that the label allows it. Sides go by their nearest names."""
    found, true = list(totals), label["colors"]
    if len(found) > len(true):
        return False
    costs = {names: sum(map(kinship, found, names)) for names in permutations(true, len(found))}
    nearest = [names for names, cost in costs.items() if cost == min(costs.values())]
    discs = label["discs"]
    for values in product(*({disc["value"], disc.get("also", disc["value"])} for disc in discs)):
        allowed: Counter[str] = Counter()
        for disc, value in zip(discs, values):
            allowed[disc["color"]] += value
        if all(Counter(dict(zip(names, totals.values()))) == allowed for names in nearest):
            return True
    return False
