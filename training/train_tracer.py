"""Train the network that recognises a board's circles: `python -m training.train_tracer FOLDER`."""

from pathlib import Path

import cv2
import numpy as np
import torch
import typer
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from calibration.board import OUTER_RING_MM
from calibration.tracer import (
    TRACER_CELLS_MM,
    TRACER_PLANES,
    TRACER_RADII_MM,
    TRACER_RAYS,
    TRACER_STEP_MM,
    TRACER_STEPS,
    TRACER_WEIGHTS,
    Circle,
    TracerOutput,
    tracer_planes,
    unroll,
)
from crokinole_imaging.geometry import transform
from crokinole_imaging.sampling import in_frame, sample
from training.learning import Shard, recolored, train
from training.unet import Context, UNet, level

BATCH = 12
PEG_SPREAD_MM = 6.0


def build_network() -> nn.Module:
    levels = [
        level(TRACER_PLANES, 16, 1),
        level(16, 32, 1),
        level(32, 48, 1, Context(48, TRACER_RAYS // 4)),
        level(48, 64, 2, Context(64, TRACER_RAYS // 8)),
    ]
    network = UNet(levels, len(Circle) + len(TracerOutput))
    network.head.bias.data[[TracerOutput.PEG, TracerOutput.COVERED]] = -4
    return network


def _random_misalignment(rng: np.random.Generator) -> np.ndarray:
    """From supposed to true board mm: as far off as a poor proposal, or as a second pass."""
    spread = rng.uniform(0.02, 0.085) if rng.random() < 0.55 else rng.uniform(0, 0.02)
    warp = np.eye(3) + rng.normal(0, spread, (3, 3)) * [[0.7, 0.5, 0.8], [0.7, 1, 1.2], [0.5, 1, 0]]
    warp[:2] *= np.exp(rng.normal(0, spread * 0.7))
    turn = np.r_[cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1), [[0, 0, 1]]]
    unit = np.diag([OUTER_RING_MM, OUTER_RING_MM, 1])
    return unit @ warp @ turn @ np.diag([rng.choice([-1, 1]), 1, 1]) @ np.linalg.inv(unit)


def example(rng: np.random.Generator, room: Shard) -> tuple[np.ndarray, ...]:
    """Input planes; each circle's step on each ray, with its weight; and the other channels."""
    to_true = _random_misalignment(rng)
    homography = room["near_homography"] @ to_true
    bgr = cv2.imdecode(room["near_jpeg"], cv2.IMREAD_COLOR)
    unrolled = recolored(rng, unroll(bgr, homography))
    true_mm, pixels = transform(to_true, TRACER_CELLS_MM), transform(homography, TRACER_CELLS_MM)
    reach_mm, radii_mm = np.linalg.norm(true_mm, axis=-1), room["radii_mm"]
    is_board = np.isfinite(radii_mm[Circle.HOLE])

    steps, weights = (
        np.full((len(Circle), TRACER_RAYS), TRACER_STEPS - 1.0),
        np.zeros((len(Circle), TRACER_RAYS)),
    )
    rays = np.arange(TRACER_RAYS)
    for circle, radius_mm in enumerate(radii_mm):
        weights[circle] = 0.2  # of saying that it is nowhere
        if np.isnan(radius_mm) or reach_mm[:, 0].max() > radius_mm:
            continue
        after = (reach_mm > radius_mm).argmax(1)
        crossed = (after > 0) & (after < TRACER_STEPS - 1)
        inner_mm, outer_mm = reach_mm[rays, after - 1], reach_mm[rays, after]
        step = after - (outer_mm - radius_mm) / (outer_mm - inner_mm + 1e-9)
        steps[circle, crossed] = step[crossed]
        weights[circle] = np.where(in_frame(pixels[rays, after], bgr), 1, 0.2)
    weights[Circle.INNER :] *= 1 if is_board else 0.1
    weights[Circle.HOLE] *= 0.5

    pegs_mm = np.nan_to_num(room["pegs_mm"], nan=1e4)
    to_peg_mm = np.linalg.norm(true_mm[:, :36, None] - pegs_mm, axis=-1).min(-1)
    cells = np.zeros((2, TRACER_RAYS, TRACER_STEPS), np.float32)
    cells[0, :, :36] = np.exp(-((to_peg_mm / PEG_SPREAD_MM) ** 2) / 2)
    cells[1] = sample(cv2.imdecode(room["near_covered_png"], cv2.IMREAD_GRAYSCALE), pixels) / 255
    return (
        tracer_planes(unrolled),
        steps.astype("f4"),
        weights.astype("f4"),
        cells,
        np.array(is_board),
    )


def loss_of(
    output: torch.Tensor,
    steps: torch.Tensor,
    weights: torch.Tensor,
    cells: torch.Tensor,
    is_board: torch.Tensor,
) -> torch.Tensor:
    """Cross-entropies of the circles, pegs, cover and board; then the rings' median miss in mm."""
    log_shares = output[:, : len(Circle)].contiguous().log_softmax(-1)
    target = (1 - (torch.arange(TRACER_STEPS) - steps[..., None]).abs()).clamp(min=0)
    circles = (-(target * log_shares).sum(-1) * weights).mean()
    pegs, covered = binary_cross_entropy_with_logits(
        output[:, TracerOutput.PEG : TracerOutput.IS_BOARD], cells, reduction="none"
    ).unbind(1)
    on_board = torch.from_numpy(TRACER_RADII_MM < 340)
    board = binary_cross_entropy_with_logits(
        output[:, TracerOutput.IS_BOARD].mean((1, 2)), is_board.float()
    )
    found = (log_shares.detach().exp() * torch.arange(TRACER_STEPS)).sum(-1)
    miss_mm = (found - steps)[:, Circle.INNER : Circle.EDGE].abs().median() * TRACER_STEP_MM
    parts = 2 * circles, 15 * pegs.mean(), 2 * (covered * on_board).mean(), 0.5 * board, miss_mm
    return torch.stack(parts)


def main(folder: Path, steps: int = 9000, weights: Path = TRACER_WEIGHTS) -> None:
    train(build_network, example, loss_of, folder, steps, BATCH, weights, free_axes={})


if __name__ == "__main__":
    typer.run(main)
