"""Train the network that reads outlines and the hole: `python -m training.train_rim FOLDER`."""

from pathlib import Path

import numpy as np
import torch
import typer
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from crokinole_imaging.sampling import sample
from training.learning import Residual, Shard, normalised, recolored, train
from training.patches import AROUND_DISC, FULL_HOLE, SPARE_STEPS
from vision.rim import (
    RIM_DIRECTIONS,
    RIM_OFFSETS_MM,
    RIM_PLANES,
    RIM_STEP_MM,
    RIM_WEIGHTS,
    RimOutput,
    rim_planes,
)

BATCH = 48


class Wrap(nn.Module):
    """Pads the rays with those from the other end: the strip is a loop."""

    def __init__(self, rays: int, pad: int) -> None:
        super().__init__()
        self.rays, self.pad = rays, pad

    def forward(self, strip: torch.Tensor) -> torch.Tensor:
        ends = strip[:, :, self.rays - self.pad : self.rays], strip[:, :, : self.pad]
        return torch.cat([ends[0], strip, ends[1]], 2)


def build_network() -> nn.Module:
    rays = len(RIM_DIRECTIONS)

    def across(inputs: int, outputs: int, width: int, stride: tuple[int, int]) -> nn.Module:
        return normalised(nn.Conv2d(inputs, outputs, (3, width), stride, (0, 1), bias=False))

    def around(spacing: int) -> nn.Module:
        layer = nn.Conv2d(64, 64, (3, 1), dilation=(spacing, 1), bias=False)
        return Residual(Wrap(rays // 2, spacing), normalised(layer))

    return nn.Sequential(
        Wrap(rays, 2),
        across(RIM_PLANES, 16, 4, (1, 2)),
        across(16, 32, 4, (2, 2)),
        Residual(Wrap(rays // 2, 1), across(32, 32, 3, (1, 1))),
        normalised(nn.Conv2d(32, 64, (1, len(RIM_OFFSETS_MM) // 4), bias=False)),
        *(around(spacing) for spacing in (1, 3, 9, 6, 2)),
        nn.Conv2d(64, len(RimOutput), 1),
    )


def example(rng: np.random.Generator, shard: Shard) -> tuple[np.ndarray, ...]:
    """A strip, turned and mirrored at random, read along an outline that is a little off."""
    index = rng.integers(len(shard["strip"]))
    kind, parallax = shard["strip_kind"][index], shard["strip_parallax"][index] @ [1, 1j]
    turn, mirror = rng.integers(len(RIM_DIRECTIONS)), rng.choice([1, -1])
    rows = (mirror * np.arange(len(RIM_DIRECTIONS)) + turn) % len(RIM_DIRECTIONS)
    parallax *= np.exp(-2j * np.pi * turn / len(RIM_DIRECTIONS)) * np.exp(rng.normal(0, 0.1))
    parallax = np.array([parallax.real, mirror * parallax.imag]) + rng.normal(0, 0.04, 2)
    if kind == AROUND_DISC:
        shift = rng.normal(0, 0.7, 2) + parallax * rng.normal(0, 0.6)
        off_mm = (
            RIM_DIRECTIONS @ shift
            + rng.normal(0, 0.5)
            + np.abs(RIM_DIRECTIONS @ parallax) * rng.normal(0, 0.5)
        )
    else:
        off_mm = RIM_DIRECTIONS @ rng.normal(0, 0.4, 2)
    columns = SPARE_STEPS + np.arange(len(RIM_OFFSETS_MM)) + off_mm[:, None] / RIM_STEP_MM
    strip = sample(shard["strip"][index], np.stack(np.broadcast_arrays(columns, rows[:, None]), -1))
    planes = rim_planes(
        recolored(rng, strip)[None], parallax[None], np.array([kind != AROUND_DISC])
    )
    return planes[0], -off_mm[::2].astype(np.float32), np.array(kind)


def loss_of(output: torch.Tensor, offsets_mm: torch.Tensor, kinds: torch.Tensor) -> torch.Tensor:
    """The Laplace likelihood of the edges, the cross-entropy of the hole, and the mean miss."""
    offset, log_error, sunk = output[..., 0].unbind(1)
    discs = kinds == AROUND_DISC
    miss_mm = (offset - offsets_mm).abs()
    # Weighted by the root of the error, so that faint discs are not given up on.
    edges = (miss_mm * torch.exp(-log_error) + log_error) * torch.exp(log_error.detach() / 2)
    hole = binary_cross_entropy_with_logits(
        sunk.mean(1), 1.0 * (kinds == FULL_HOLE), reduction="none"
    )
    parts = edges.mean(1) * discs, 2 * hole * ~discs, miss_mm.detach().mean(1) * discs
    return torch.stack(parts).mean(1)


def main(folder: Path, steps: int = 24000, weights: Path = RIM_WEIGHTS) -> None:
    train(build_network, example, loss_of, folder, steps, BATCH, weights, free_axes={0: "strips"})


if __name__ == "__main__":
    typer.run(main)
