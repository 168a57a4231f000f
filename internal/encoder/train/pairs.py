"""The loss on pairs of uses of one word, which makes a distance mean the same for every word."""

from __future__ import annotations

import math
from typing import Any

import torch
from network import Network, on_sphere
from sources import Target

# The chance that two uses differ in sense is taken to be the sigmoid of SLOPE * log((distance + FLOOR) / MIDPOINT).
SLOPE, FLOOR, MIDPOINT = 1.5, 0.02, 0.25
# WordNet parts senses that people hardly tell apart. Two count as one where the cosine of their glosses is RELATED or more,
# and as wholly different where it is UNRELATED or less.
RELATED, UNRELATED = 0.8, 0.3
USES_PER_SENSE, OTHER_SENSES = 3, 5


class EarlierUses:
    """The latest few uses of each sense of each word, as pooled states. A batch seldom has two uses of one word itself."""

    def __init__(self, glosses: dict[str, Any]) -> None:
        self.glosses = glosses
        self.states: dict[str, dict[str, list[Any]]] = {}

    def remember(self, targets: list[Target], pooled: Any) -> None:
        for target, state in zip(targets, pooled, strict=True):
            senses = self.states.setdefault(target.word, {})
            senses[target.sense] = [*senses.pop(target.sense, []), state.clone()][-USES_PER_SENSE:]

    def losses(self, network: Network, targets: list[Target], vectors: Any) -> Any:
        """Return for each target the mean loss with uses of its own sense, plus that with uses of its word's other senses."""
        rows, partners, labels, shares = [], [], [], []
        for row, target in enumerate(targets):
            senses = self.states.get(target.word, {})
            same = [(state, 0.0) for state in senses.get(target.sense, [])]
            other = [
                (states[-1], self.label(sense, target.sense))
                for sense, states in senses.items()
                if sense != target.sense
            ]
            for kind in (same, other[-OTHER_SENSES:]):
                for state, label in kind:
                    rows.append(row)
                    partners.append(state)
                    labels.append(label)
                    shares.append(1 / len(kind))
        if not rows:
            return torch.zeros(len(targets))
        earlier = network.head(torch.stack(partners))
        distances = 1 - (on_sphere(vectors[rows]) * on_sphere(earlier)).sum(1)
        logits = SLOPE * (torch.log(distances + FLOOR) - math.log(MIDPOINT))
        losses = torch.nn.functional.binary_cross_entropy_with_logits(logits, torch.tensor(labels), reduction="none")
        return torch.zeros(len(targets)).index_add(0, torch.tensor(rows), losses * torch.tensor(shares))

    def label(self, one: str, other: str) -> float:
        cosine = float(self.glosses[one] @ self.glosses[other])
        return min(max((RELATED - cosine) / (RELATED - UNRELATED), 0.0), 1.0)

    def saved(self) -> dict[str, Any]:
        """Return all that is remembered, with the states in one tensor, since thousands of small ones are slow to write."""
        keys = [
            (word, sense) for word, senses in self.states.items() for sense, states in senses.items() for _ in states
        ]
        states = [state for senses in self.states.values() for states in senses.values() for state in states]
        return {"keys": keys, "states": torch.stack(states)} if keys else {}

    def restore(self, saved: dict[str, Any]) -> None:
        self.states = {}
        if saved:
            self.remember([Target(0, 0, word, sense, ()) for word, sense in saved["keys"]], saved["states"])
