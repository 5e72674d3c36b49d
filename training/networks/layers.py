"""The building blocks of every network."""

import torch
from torch import nn


def normalised(layer: nn.Conv2d) -> nn.Module:
    return nn.Sequential(layer, nn.BatchNorm2d(layer.out_channels), nn.ReLU(inplace=True))


def conv(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Module:
    """Padded so that it divides the rows and columns by exactly `stride`."""
    padding = (size - stride) // 2
    return normalised(nn.Conv2d(inputs, outputs, size, stride, padding, bias=False))


def halving(inputs: int, outputs: int) -> nn.Module:
    """Its kernel is even, so each cell is centred on the four that it replaces."""
    return conv(inputs, outputs, size=4, stride=2)


class Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.body = nn.Sequential(*layers)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features + self.body(features)
