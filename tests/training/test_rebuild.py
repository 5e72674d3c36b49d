"""A few steps of each recipe, from generated scenes to weights that OpenCV runs."""

from importlib import import_module

import numpy as np
import pytest

from crokinole_imaging.network import run_network

for package in ("torch", "onnx", "numba"):
    pytest.importorskip(package, reason="training needs `pip install -e '.[train]'`")


# The exporter that writes what cv2.dnn reads warns of its own age.
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("kind", "network", "shipped"),
    [
        ("rooms", "locator", "LOCATOR_WEIGHTS"),
        ("rooms", "tracer", "TRACER_WEIGHTS"),
        ("patches", "discs", "DETECTOR_WEIGHTS"),
        ("patches", "rim", "RIM_WEIGHTS"),
        ("closeups", "closeup", "CLOSEUP_WEIGHTS"),
    ],
)
def test_new_weights_take_and_give_what_the_shipped_ones_do(tmp_path, kind, network, shipped):
    make, count, _ = import_module("training.generate").RECIPES[kind]
    examples = [make(seed) for seed in range(min(count, 6))]
    shard = {key: np.concatenate([one[key] for one in examples]) for key in examples[0]}
    np.savez(tmp_path / "0.npz", **shard)
    recipe, weights = import_module(f"training.train_{network}"), tmp_path / f"new-{network}.onnx"
    recipe.main(tmp_path, steps=2, weights=weights)

    planes = recipe.example(np.random.default_rng(0), shard)[0][None]
    new, old = run_network(weights, planes), run_network(getattr(recipe, shipped), planes)
    assert new.shape == old.shape
    assert np.isfinite(new).all()
