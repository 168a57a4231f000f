"""Teach the adapter to put a word's vector near that of its sense's gloss, and near its other uses in that sense."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from network import Network, Pieces, batches
from noise import spoil
from pairs import EarlierUses
from sources import Sentence, Target, is_held_out

BATCHES_PER_STEP = 2
STEPS_PER_CHECKPOINT = 100


@dataclass
class Settings:
    rank: int = 16
    frozen_layers: int = 4
    rate: float = 0.002
    scale: float = 16  # of the cosines in a softmax
    batch_weight: float = 0.3  # of the softmax over all senses in a batch
    cosine_weight: float = 1  # of the cosine distance to the sense itself


@dataclass
class Stage:
    """A pass over some sentences, in which the rate goes in a line from one share of the full rate to another."""

    name: str
    sentences: list[Sentence]
    rates: tuple[float, float]
    pair_weight: float = 0  # of the loss on pairs, beside that on glosses
    noisy_share: float = 0.25  # of the sentences


@dataclass
class Lesson:
    """What one batch gave."""

    gradients: Any
    loss: float
    targets: list[Target]
    pooled: Any


class Trainer:
    def __init__(self, network: Network, senses: dict[str, Any], settings: Settings) -> None:
        self.network, self.senses, self.settings = network, senses, settings
        self.earlier = EarlierUses(senses)
        self.weights = list(network.adapter.values())
        self.optimiser = torch.optim.AdamW(self.weights, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    def gloss_losses(self, targets: list[Target], vectors: Any) -> Any:
        """Return how far each target's vector is from its sense's: among its word's senses, among all, and outright."""
        columns = {sense: i for i, sense in enumerate(sorted({s for t in targets for s in t.senses}))}
        cosines = vectors @ torch.stack([self.senses[sense] for sense in columns]).T
        own = torch.zeros(cosines.shape, dtype=torch.bool)
        for row, target in enumerate(targets):
            own[row, [columns[sense] for sense in target.senses]] = True
        right = torch.tensor([columns[target.sense] for target in targets])
        logits = self.settings.scale * cosines
        among_own = torch.nn.functional.cross_entropy(logits.masked_fill(~own, -1e9), right, reduction="none")
        among_all = torch.nn.functional.cross_entropy(logits, right, reduction="none")
        distance = 1 - cosines[torch.arange(len(targets)), right]
        return among_own + self.settings.batch_weight * among_all + self.settings.cosine_weight * distance

    def learn(self, batch: list[Pieces], counts: Counter[tuple[str, str]], stage: Stage) -> Lesson:
        """Return the gradients of a batch's loss, in which a use weighs its sense's count to the power -1/2."""
        targets = [target for pieces in batch for target in pieces.targets]
        pooled = self.network.pooled(batch)
        vectors = self.network.head(pooled)
        losses = self.gloss_losses(targets, torch.nn.functional.normalize(vectors))
        if stage.pair_weight:
            losses = losses + stage.pair_weight * self.earlier.losses(self.network, targets, vectors)
        weights = torch.tensor([counts[target.word, target.sense] ** -0.5 for target in targets])
        loss = (losses * weights).sum()
        gradients = torch.autograd.grad(loss, self.weights)
        return Lesson(gradients, float(loss.detach() / weights.sum()), targets, pooled.detach())

    def steps(self, stage: Stage) -> list[list[list[Pieces]]]:
        """Return the batches of each step. They follow from the stage's name alone, so a stage can be resumed."""
        rng = random.Random(stage.name)
        sentences = []
        for sentence in stage.sentences:
            kept = Sentence(sentence.text, [target for target in sentence.targets if not is_held_out(target.word)])
            sentences.append(spoil(kept, stage.noisy_share, rng))
        rng.shuffle(sentences)
        split = [pieces for pieces in self.network.split(sentences) if pieces.targets]
        shuffled = [[split[i] for i in batch] for batch in batches(split)]
        rng.shuffle(shuffled)
        return [shuffled[at : at + BATCHES_PER_STEP] for at in range(0, len(shuffled), BATCHES_PER_STEP)]

    def run(self, stage: Stage, counts: Counter[tuple[str, str]], path: Path) -> None:
        """Train for a stage, from its checkpoint if there is one."""
        steps = self.steps(stage)
        done = self.restore(path) if path.exists() else 0
        losses = []
        for step in range(done, len(steps)):
            lessons = self.network.each(lambda batch: self.learn(batch, counts, stage), steps[step])
            for i, weights in enumerate(self.weights):
                weights.grad = sum(lesson.gradients[i] for lesson in lessons)
            for lesson in lessons:
                losses.append(lesson.loss)
                if stage.pair_weight:
                    self.earlier.remember(lesson.targets, lesson.pooled)
            torch.nn.utils.clip_grad_norm_(self.weights, 1)
            first, last = stage.rates
            share = first + (last - first) * step / len(steps)
            warmth = min(1, (int(self.optimiser.state[self.weights[0]].get("step", 0)) + 1) / 30)
            self.optimiser.param_groups[0]["lr"] = self.settings.rate * share * warmth
            self.optimiser.step()
            if (step + 1) % STEPS_PER_CHECKPOINT == 0 or step + 1 == len(steps):
                print(
                    f"{stage.name}: step {step + 1} of {len(steps)}, loss {sum(losses) / len(losses):.3f}", flush=True
                )
                losses = []
                state = {"step": step + 1, "adapter": self.network.adapter, "optimiser": self.optimiser.state_dict()}
                keep({**state, "earlier": self.earlier.saved()}, path)

    def restore(self, path: Path) -> int:
        """Take up a checkpoint, and return the number of its stage's steps that are done."""
        state = torch.load(path)
        self.network.load(state["adapter"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.earlier.restore(state["earlier"])
        return int(state["step"])


def keep(value: Any, path: Path) -> None:
    """Write a file whole or not at all."""
    partial = path.with_suffix(".partial")
    torch.save(value, partial)
    partial.replace(path)
