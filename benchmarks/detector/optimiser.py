"""The optimiser of both networks."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

ADAM_RATE = 0.003


class Muon:
    """Momentum, orthogonalised by Newton-Schulz iteration. PyTorch's own takes no convolutions."""

    def __init__(self, weights: Iterable[Tensor], precision: torch.dtype) -> None:
        self.precision = precision
        self.momenta = {weight: torch.zeros_like(weight) for weight in weights}

    def step(self, rate: float) -> None:
        for weight, momentum in self.momenta.items():
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.08)
            update = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
            update = (update / (update.norm() + 1e-7)).to(self.precision)
            for _ in range(4):
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            weight.mul_(1 - 0.02 * rate).sub_(update.view(weight.shape), alpha=rate)
            weight.grad = None


class Optimiser:
    """Muon for every convolution's kernel but the last, and AdamW for the rest."""

    def __init__(
        self, network: nn.Module, muon_rate: float, weight_decay: float, precision: torch.dtype
    ) -> None:
        """The `weight_decay` is AdamW's, and the `precision` Muon's."""
        kernels = set([weight for weight in network.parameters() if weight.ndim == 4][:-1])
        rest = [weight for weight in network.parameters() if weight not in kernels]
        self._muon, self._muon_rate = Muon(kernels, precision), muon_rate
        self._adam = torch.optim.AdamW(rest, weight_decay=weight_decay)

    def step(self, share: float) -> None:
        """Follow the gradients at this share of the full rates, and clear them."""
        self._adam.param_groups[0]["lr"] = ADAM_RATE * share
        self._adam.step()
        self._adam.zero_grad()
        with torch.no_grad():
            self._muon.step(self._muon_rate * share)
