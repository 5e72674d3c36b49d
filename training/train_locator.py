"""Train the network that proposes boards: `python -m training.train_locator FOLDER`."""

from pathlib import Path

import cv2
import numpy as np
import torch
import typer
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from calibration.board import OUTER_RING_MM
from calibration.locate import (
    LOCATOR_CELL_PX,
    LOCATOR_PLANES,
    LOCATOR_WEIGHTS,
    LocatorOutput,
    cell_centres_px,
    locator_planes,
)
from training.learning import Shard, conv, recolored, train
from training.rooms.pictures import ROOM_WH
from training.unet import UNet, level

BATCH = 16
CROP_WH = np.array([256, 192])
PLACED_RADII = 1.2  # cells this far out must know their place


def build_network() -> nn.Module:
    stem = nn.Sequential(conv(LOCATOR_PLANES, 24, 4, 4), level(24, 40, 1)[1])
    return UNet([(40, stem), level(40, 64, 1), level(64, 96, 3)], len(LocatorOutput))


def _random_crop(rng: np.random.Generator) -> np.ndarray:
    """The affine map from a room's pixels to the crop's: mostly upright, at times on its side."""
    zoom = rng.uniform(0.56, 0.8) * np.exp(rng.normal(0, 0.05, 2))
    linear = np.diag(zoom * [rng.choice([-1, 1]), -1 if rng.random() < 0.12 else 1])
    if rng.random() < 0.2:
        linear = linear[::-1] * rng.choice([-1, 1])
    slack = np.abs(np.abs(linear) @ ROOM_WH - CROP_WH) / 2
    shift = CROP_WH / 2 + rng.uniform(-slack, slack) - linear @ ROOM_WH / 2
    return np.r_[np.c_[linear, shift], [[0, 0, 1]]]


def example(rng: np.random.Generator, room: Shard) -> tuple[np.ndarray, ...]:
    """Input planes, and for each cell its place on the board and whether there is a board."""
    crop = _random_crop(rng)
    bgr = cv2.GaussianBlur(cv2.imdecode(room["far_jpeg"], 1), (3, 3), rng.uniform(0.3, 0.7))
    bgr = cv2.warpAffine(
        bgr, crop[:2], CROP_WH.tolist(), borderValue=rng.uniform(0, 255, 1).repeat(3)
    )
    homography = crop @ room["far_homography"]
    homography /= homography[2, 2]
    jacobian = homography[:2, :2] - np.outer(homography[:2, 2], homography[2, :2])
    left, _, right = np.linalg.svd(jacobian)
    pixels = cell_centres_px(*(CROP_WH[::-1] // LOCATOR_CELL_PX))
    rays = np.dstack([pixels, np.ones(pixels.shape[:2])]) @ np.linalg.inv(homography).T
    places = rays[..., :2] / np.maximum(rays[..., 2:], 1e-3) @ (left @ right).T / OUTER_RING_MM
    is_board = np.isfinite(room["radii_mm"][0])
    planes = locator_planes(recolored(rng, bgr))
    return planes, places.transpose(2, 0, 1).clip(-9, 9).astype("f4"), np.array(is_board)


def loss_of(output: torch.Tensor, places: torch.Tensor, is_board: torch.Tensor) -> torch.Tensor:
    """The mask's cross-entropy, the Laplace likelihood of the places, and their mean miss."""
    radius = places.norm(dim=1)
    inside = ((1.05 - radius) * 10).clamp(0, 1)
    # A small board has few cells, and matters as much as a large one.
    emphasis = 1 + 150 * (radius < 1.4) / (radius < 1.4).sum((1, 2), keepdim=True).clamp(min=20)
    mask = binary_cross_entropy_with_logits(
        output[:, LocatorOutput.ON_BOARD], inside * is_board[:, None, None], reduction="none"
    )
    placed = (radius < PLACED_RADII) * (0.3 + 0.7 * is_board[:, None, None])
    placed = placed / (radius < PLACED_RADII).sum((1, 2), keepdim=True).clamp(min=20)
    miss = (output[:, [LocatorOutput.X, LocatorOutput.Y]] - places).abs().mean(1)
    log_error = output[:, LocatorOutput.LOG_ERROR] - 2
    likelihood = (miss * torch.exp(-log_error) + log_error) * torch.exp(log_error.detach() / 2)
    parts = 3 * (mask * emphasis).mean((1, 2)), 2 * (likelihood * placed).sum((1, 2))
    return torch.stack([*parts, (miss.detach() * placed).sum((1, 2))]).mean(1)


def main(folder: Path, steps: int = 4000, weights: Path = LOCATOR_WEIGHTS) -> None:
    sizes = {2: "rows", 3: "columns"}
    train(build_network, example, loss_of, folder, steps, BATCH, weights, free_axes=sizes)


if __name__ == "__main__":
    typer.run(main)
