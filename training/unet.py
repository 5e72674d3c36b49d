"""A network that looks ever more widely, and brings what it saw back to its fine cells."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import nn

from training.learning import Residual, conv


class Context(nn.Module):
    """Tells each cell of a polar picture what all the others at its radius show."""

    def __init__(self, width: int, rows: int) -> None:
        super().__init__()
        self.pool, self.mix = nn.AvgPool2d((rows, 1)), conv(width, width)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features + self.mix(self.pool(features))


class UNet(nn.Module):
    """Each level halves the last; the answer has the cells of the first. A U-Net, with sums."""

    def __init__(self, levels: Sequence[tuple[int, nn.Module]], outputs: int) -> None:
        super().__init__()
        widths = [width for width, _ in levels]
        self.down = nn.ModuleList(level for _, level in levels)
        self.narrow = nn.ModuleList(conv(wide, narrow, 1) for narrow, wide in pairwise(widths))
        self.merge = nn.ModuleList(Residual(conv(width, width)) for width in widths[:-1])
        self.enlarge = nn.Upsample(scale_factor=2)
        self.head = nn.Conv2d(widths[0], outputs, 1)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        finer = []
        for level in self.down:
            features = level(features)
            finer.append(features)
        for skip, narrow, merge in reversed(list(zip(finer, self.narrow, self.merge))):
            features = merge(skip + self.enlarge(narrow(features)))
        return self.head(features)


def level(inputs: int, width: int, blocks: int, *more: nn.Module) -> tuple[int, nn.Module]:
    residuals = (Residual(conv(width, width)) for _ in range(blocks))
    return width, nn.Sequential(conv(inputs, width, 4, 2), *more, *residuals)
