"""Train the network that takes a close look: `python -m training.train_closeup FOLDER`."""

from pathlib import Path

import cv2
import numpy as np
import torch
import typer
from numpy.random import Generator
from torch import nn
from torch.nn.functional import cross_entropy, smooth_l1_loss

from crokinole_imaging.intensity import MID_LOG_INTENSITY, log_intensity
from training import clutter
from training.learning import Residual, Shard, conv, normalised, train
from vision.closeup import (
    CLOSEUP_OUTPUTS,
    CLOSEUP_PLANES,
    CLOSEUP_PX,
    CLOSEUP_WEIGHTS,
    COLOR,
    COLOR_LOG_ERROR,
    SHIFT,
    SHIFT_UNIT_PX,
    Category,
    closeup_planes,
)

BATCH = 64
AT_HOLE_PX = 7.0
LEAST_VISIBLE_LEVELS = 14
_MIDDLE = np.s_[
    CLOSEUP_PX // 2 - 15 : CLOSEUP_PX // 2 + 15, CLOSEUP_PX // 2 - 15 : CLOSEUP_PX // 2 + 15
]
_LIGHTNESS_AND_HUES = torch.tensor([[0.0, 1, 0], [1, -1, 0], [0, -1, 1]])


def build_network() -> nn.Module:
    return nn.Sequential(
        conv(CLOSEUP_PLANES, 16, 4, 2),
        conv(16, 32, 4, 2),
        Residual(conv(32, 32)),
        conv(32, 48, 4, 2),
        Residual(conv(48, 48)),
        normalised(nn.Conv2d(48, 64, 3, 2, bias=False)),
        normalised(nn.Conv2d(64, 96, 3, bias=False)),
        Residual(conv(96, 96, 1)),
        nn.Conv2d(96, CLOSEUP_OUTPUTS, 1),
    )


def _photographed(
    rng: Generator, light: np.ndarray, color: np.ndarray, wood: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The close-up through a camera, and `color` as that camera would record it."""
    if rng.random() < 0.15:  # the edge of a shadow, which leaves the middle as it is
        steps = np.arange(len(light), dtype=np.float32) - len(light) / 2
        across = steps * rng.normal() + steps[:, None] * rng.normal() - rng.uniform(8, 25)
        light = (
            light
            * np.exp(np.clip(across / rng.uniform(1, 12), 0, 1) * rng.normal(0, 0.7))[..., None]
        )
    if rng.random() < 0.15:  # a camera that exposes for the room
        gain = min(rng.uniform(0.7, 1.5) / wood.max(), 3)
        light, color = light * gain, color * gain
    swatch = np.broadcast_to(color, (1, *light.shape[1:]))
    developed = clutter.develop(rng, np.vstack([light, swatch]).astype(np.float32))
    if rng.random() < 0.04:
        developed = cv2.merge([cv2.cvtColor(developed, cv2.COLOR_BGR2GRAY)] * 3)
    bgr, size_px = developed[:-1], len(light)
    coarse_px = int(size_px * 0.38 ** (rng.random() ** 2.2) * (1.5 if rng.random() < 0.25 else 1))
    bgr = cv2.resize(bgr, (coarse_px, coarse_px), interpolation=cv2.INTER_AREA)
    bgr = cv2.resize(clutter.degrade(rng, bgr), (size_px, size_px), interpolation=cv2.INTER_LINEAR)
    return bgr, developed[-1:, :1]


def example(rng: Generator, shard: Shard) -> tuple[np.ndarray, ...]:
    """A close-up, cut a little off its subject and off its scale, and the truth about it."""
    index = rng.integers(len(shard["thing"]))
    thing, tilt_deg, hole_px = (shard[key][index] for key in ("thing", "tilt_deg", "hole_px"))
    light = shard["light"][index].astype(np.float32)
    bgr, color = _photographed(rng, light, shard["color"][index], shard["wood"][index])
    # From overhead, any way is up.
    angle_deg = rng.uniform(0, 360) if tilt_deg < 6 else rng.normal(0, 2 + 80 / tilt_deg)
    zoom = np.exp(rng.normal(0, 0.1 if rng.random() < 0.2 else 0.03))
    linear = cv2.getRotationMatrix2D((0, 0), angle_deg, zoom)[:, :2] * [rng.choice([-1, 1]), 1]
    squash = np.array([1, max(np.cos(np.radians(tilt_deg)), 0.55)])
    spread_px = 3.2 if rng.random() < 0.3 else 1.2
    # The hole is looked at where the calibration puts it, and all else where it seems to be.
    is_hole = thing in (Category.NOTHING, Category.SUNK_DISC) and np.hypot(*hole_px) < AT_HOLE_PX
    is_centred = is_hole and rng.random() < 0.7
    shift_px = rng.normal(0, 0.8 if is_centred else spread_px, 2).clip(-6, 6) * squash
    centre_px = (CLOSEUP_PX - 1) / 2 + shift_px - linear @ np.full(2, (len(bgr) - 1) / 2)
    warp = np.c_[linear, centre_px]
    crop = cv2.warpAffine(bgr, warp, (CLOSEUP_PX,) * 2, borderMode=cv2.BORDER_REPLICATE)
    if np.ptp(cv2.blur(crop[_MIDDLE], (3, 3)).reshape(-1, 3), axis=0).max() < LEAST_VISIBLE_LEVELS:
        thing = np.int64(Category.NOTHING)  # or bare wood would be taught to be a disc
    hole_px = linear @ hole_px + shift_px + rng.normal(0, 0.7, 2)
    planes = closeup_planes(crop[None], np.array([tilt_deg + rng.normal(0, 2)]), hole_px[None])[0]
    level = log_intensity(color)[0, 0] - np.float32(MID_LOG_INTENSITY)
    return planes, np.array(thing), (shift_px / SHIFT_UNIT_PX).astype("f4"), level


def loss_of(
    output: torch.Tensor, things: torch.Tensor, shifts: torch.Tensor, colors: torch.Tensor
) -> torch.Tensor:
    """The thing's cross-entropy, a disc's shift, its colour's likelihood; then the errors."""
    output = output[..., 0, 0]
    logits = output[:, : len(Category)]
    is_disc = (things != Category.NOTHING) & (things != Category.OBSTACLE)
    shift = smooth_l1_loss(output[:, SHIFT], shifts, reduction="none", beta=0.05).mean(1)
    miss = ((output[:, COLOR] - colors) @ _LIGHTNESS_AND_HUES.T).abs()
    log_error = output[:, COLOR_LOG_ERROR]
    color = (miss * torch.exp(-log_error) + log_error) * torch.exp(log_error.detach() / 2)
    parts = [
        cross_entropy(logits, things, reduction="none", label_smoothing=0.002),
        shift * (things == Category.DISC),
        1.5 * color.mean(1) * is_disc,
        1.0 * (logits.argmax(1) != things),
        miss.detach().mean(1) * is_disc,
    ]
    return torch.stack(parts).mean(1)


def main(folder: Path, steps: int = 12000, weights: Path = CLOSEUP_WEIGHTS) -> None:
    train(build_network, example, loss_of, folder, steps, BATCH, weights, free_axes={0: "places"})


if __name__ == "__main__":
    typer.run(main)
