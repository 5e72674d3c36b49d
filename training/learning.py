"""The layers and the seeded training loop that both networks share."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn

Shard = dict[str, np.ndarray]
MOMENTUM = 0.93
REPORT_STEPS = 500


def conv(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Module:
    return normalised(nn.Conv2d(inputs, outputs, size, stride, (size - stride) // 2, bias=False))


def normalised(layer: nn.Conv2d) -> nn.Module:
    return nn.Sequential(layer, nn.BatchNorm2d(layer.out_channels), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.body = nn.Sequential(*layers)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features + self.body(features)


def recolored(rng: Generator, bgr: np.ndarray) -> np.ndarray:
    saturation = rng.uniform(0.65, 1.35)
    mix = saturation * np.eye(3) + (1 - saturation) / 3 + rng.normal(0, 0.03, (3, 3))
    return cv2.transform(bgr, np.c_[mix * rng.uniform(0.7, 1.1), np.full(3, rng.uniform(-8, 14))])


def _whitened_step(kernel: torch.Tensor, momentum: torch.Tensor, rate: float) -> None:
    """Momentum with equal steps in all of a layer's directions, which needs few steps on a CPU."""
    gradient = kernel.grad.reshape(momentum.shape)
    step = gradient + MOMENTUM * momentum.mul_(MOMENTUM).add_(gradient)
    powers, axes = torch.linalg.eigh(step @ step.T)
    inverse_root = axes * (powers.clamp(min=0) + 1e-5 * powers[-1]).rsqrt() @ axes.T
    kernel.data.mul_(1 - 0.02 * rate).sub_((inverse_root @ step).reshape(kernel.shape), alpha=rate)


def train(
    build: Callable[[], nn.Module],
    example: Callable[[Generator, Shard], tuple[np.ndarray, ...]],
    loss_of: Callable[..., torch.Tensor],
    folder: Path,
    steps: int,
    batch: int,
    weights: Path,
    free_axes: dict[int, str],
) -> None:
    """`example` gives an input and what `loss_of` takes after the network's output."""
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    rng = np.random.default_rng(0)
    shards = [dict(np.load(path)) for path in sorted(folder.glob("*.npz"))]
    network = build().to(memory_format=torch.channels_last)
    kernels = [p for p in network.parameters() if p.ndim == 4][:-1]
    momenta = [torch.zeros(len(kernel), kernel[0].numel()) for kernel in kernels]
    others = torch.optim.Adam(p for p in network.parameters() if all(p is not k for k in kernels))
    history = []
    for step in range(1, steps + 1):
        examples = [example(rng, shards[i]) for i in rng.integers(len(shards), size=batch)]
        planes, *truth = (torch.from_numpy(np.stack(part)) for part in zip(*examples))
        losses = loss_of(network(planes.to(memory_format=torch.channels_last)), *truth)
        network.zero_grad()
        losses.sum().backward()
        rate = min(step / 100, 1, 1.15 * (1 - step / steps) + 0.005)
        for kernel, momentum in zip(kernels, momenta):
            _whitened_step(kernel, momentum, 0.012 * rate)
        others.param_groups[0]["lr"] = 0.003 * rate
        others.step()
        history.append(losses.detach().numpy())
        if step % REPORT_STEPS == 0 or step == steps:
            print(step, np.mean(history[-REPORT_STEPS:], 0).round(3), flush=True)
            torch.onnx.export(
                network.eval(),
                (planes[:1],),
                weights,
                input_names=["planes"],
                dynamic_axes={"planes": free_axes},
                opset_version=13,
                dynamo=False,
            )
            network.train()
