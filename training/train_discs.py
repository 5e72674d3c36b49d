"""Train the network that finds discs: `python -m training.train_discs FOLDER`."""

from pathlib import Path

import cv2
import numpy as np
import torch
import typer
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss

from training.learning import Residual, Shard, conv, recolored, train
from training.patches import PATCH_PX
from training.scenes import IN_DITCH, IN_HOLE
from vision.candidates import (
    CELLS,
    DETECTOR_CELL_PX,
    DETECTOR_PLANES,
    DETECTOR_WEIGHTS,
    RADIUS_UNIT_MM,
    DetectorOutput,
    detector_planes,
)

BATCH = 32
PATCH_CELLS = PATCH_PX // DETECTOR_CELL_PX
OWN_MM = 8.0  # cells this near a disc's middle must find it; the nearest is within 7.1 mm
FREE_MM = 12.5  # and those up to here may


def build_network() -> nn.Module:
    head = nn.Conv2d(64, len(DetectorOutput), 1)
    head.bias.data[:4] = -2.5
    return nn.Sequential(
        conv(DETECTOR_PLANES, 16, 4, 2),
        conv(16, 32, 4, 2),
        Residual(conv(32, 32)),
        conv(32, 64, 4, 2),
        Residual(conv(64, 32), conv(32, 64)),
        Residual(conv(64, 32), conv(32, 64)),
        Residual(conv(64, 64, 1)),
        head,
    )


def example(rng: np.random.Generator, patches: Shard) -> tuple[np.ndarray, ...]:
    """Input, target and weight planes of one patch, turned, mirrored and recoloured at random."""
    index = rng.integers(len(patches["bgr"]))
    bgr, hidden = patches["bgr"][index], patches["hidden"][index]
    discs, eye_mm = patches["discs"][index], patches["eye_mm"][index]
    points = np.vstack([patches["centre_mm"][index], eye_mm[:2], discs[:, :2]])
    if rng.random() < 0.5:
        bgr, hidden, points = cv2.transpose(bgr), hidden.T, points[:, ::-1]
    for axis in (0, 1):
        if rng.random() < 0.5:
            bgr, hidden = cv2.flip(bgr, 1 - axis), np.flip(hidden, 1 - axis)
            points[:, axis] *= -1
    # The calibration that the network is given is never exact.
    guessed_eye = np.r_[points[1] + rng.normal(0, 40, 2), eye_mm[2] * np.exp(rng.normal(0, 0.12))]
    planes = detector_planes(recolored(rng, bgr), points[0] + rng.normal(0, 0.7, 2), guessed_eye)

    steps = (np.arange(PATCH_CELLS) - (PATCH_CELLS - 1) / 2) * CELLS.mm_per_px
    offsets = points[2:, None, None] - points[0] - np.stack(np.meshgrid(steps, steps), -1)
    distances = np.linalg.norm(offsets, axis=-1) + 1e3 * (discs[:, 4] < 0.15)[:, None, None]
    nearest, distance = distances.argmin(0), distances.min(0)
    offset = np.take_along_axis(offsets, nearest[None, ..., None], 0)[0] / CELLS.mm_per_px
    radius_mm, place, shown = discs[nearest, 2:].transpose(2, 0, 1)
    own = (distance < OWN_MM) & (shown > 0.6)
    near = (distance < FREE_MM) & (shown > 0.6)
    by_hole = 1 + 2.5 * (planes[6, 4::DETECTOR_CELL_PX, 4::DETECTOR_CELL_PX] > 2)
    size = np.log(np.maximum(radius_mm, 1) / RADIUS_UNIT_MM)
    target = [
        own,
        place == IN_HOLE,
        place == IN_DITCH,
        hidden,
        offset[..., 0],
        offset[..., 1],
        size,
    ]
    weight = [(own | (distance >= FREE_MM)) * by_hole, 0.3 * near, 0.2 * near, 0 * size + 0.2]
    weight += [1.5 * own + 0.5 * near] * 2 + [2.0 * own]
    return planes, np.array(target, np.float32), np.array(weight, np.float32)


def loss_of(output: torch.Tensor, target: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    """One loss for each channel."""
    split = DetectorOutput.X
    classes = binary_cross_entropy_with_logits(
        output[:, :split], target[:, :split], reduction="none"
    )
    sizes = smooth_l1_loss(output[:, split:], target[:, split:], reduction="none", beta=0.03)
    return (torch.cat([classes, sizes], 1) * weight).sum((0, 2, 3)) / len(output)


def main(folder: Path, steps: int = 20000, weights: Path = DETECTOR_WEIGHTS) -> None:
    sizes = {2: "rows", 3: "columns"}
    train(build_network, example, loss_of, folder, steps, BATCH, weights, free_axes=sizes)


if __name__ == "__main__":
    typer.run(main)
