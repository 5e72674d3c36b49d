"""What a network's loss is made of."""

from typing import NamedTuple

import torch

LAPLACE_BETA = 0.5


class Losses(NamedTuple):
    """Named scalars, all of which are reported."""

    terms: dict[str, torch.Tensor]  # their sum is minimised
    metrics: dict[str, torch.Tensor]


def laplace_beta_nll(abs_error: torch.Tensor, log_scale: torch.Tensor) -> torch.Tensor:
    """Teaches an answer together with its own mean absolute error, `exp(log_scale)`.

    This is the negative log likelihood of a Laplace distribution. Alone, that lets a network give
    up on faint cases by calling them uncertain. So each is weighted by its scale to the power
    beta, with no gradient through the weight (beta-NLL).
    """
    negative_log_likelihood = abs_error * torch.exp(-log_scale) + log_scale
    return negative_log_likelihood * torch.exp(LAPLACE_BETA * log_scale.detach())


def mean_with_zeros(values: torch.Tensor, is_counted: torch.Tensor) -> torch.Tensor:
    """The mean over a whole batch, with zero for each example that is not counted."""
    return torch.where(is_counted, values, 0).mean()
