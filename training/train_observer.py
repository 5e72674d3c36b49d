"""Train the observer, which follows live play: `python -m training.train_observer FOLDER`."""

from pathlib import Path

import torch
import typer
from torch import nn

from training.examples.observer import example
from training.networks.layers import Residual, conv
from training.networks.learning import ANY_PICTURE_SIZE, train
from training.networks.losses import Losses, cell_losses
from training.networks.unet import Level, UNet, level
from vision.live.observe.observer import OBSERVER_PLANES, OBSERVER_WEIGHTS, ObserverOutput

FIRST_SIGHTING_LOGIT = -4.0  # most cells show no disc


def build_network() -> nn.Module:
    """It runs on most frames, so the fine levels, which cost the most, are narrow."""
    levels = [
        Level(32, nn.Sequential(conv(16, 32, size=2, stride=2), Residual(conv(32, 32)))),
        Level(48, nn.Sequential(conv(32, 48, size=2, stride=2), Residual(conv(48, 48)))),
        level(48, 56, residuals=2),
    ]
    unet = UNet(levels, len(ObserverOutput))
    unet.head.bias.data[ObserverOutput.DISC] = FIRST_SIGHTING_LOGIT
    return nn.Sequential(conv(OBSERVER_PLANES, 16, size=2, stride=2), unet)


def loss_of(output: torch.Tensor, targets: torch.Tensor, weights: torch.Tensor) -> Losses:
    return cell_losses(output, targets, weights, ObserverOutput, logits=ObserverOutput.X)


def main(folder: Path, steps: int = 9500, weights: Path = OBSERVER_WEIGHTS) -> None:
    train(
        build_network,
        example,
        loss_of,
        folder=folder,
        steps=steps,
        batch_size=12,
        weights=weights,
        dynamic_axes=ANY_PICTURE_SIZE,
    )


if __name__ == "__main__":
    typer.run(main)
