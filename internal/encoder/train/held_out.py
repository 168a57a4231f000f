"""Judge an adapter on what it was not trained on: held-out English words, and pairs of uses in two languages."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
from network import Network, on_sphere
from sources import Sentence, Target, is_held_out

PAIRED_LANGUAGES = ("de", "ru", "zh", "fi")


def area_under_curve(scores: Any, positive: Any) -> float:
    """Return the chance that a positive case scores higher than a negative one."""
    negatives = scores[~positive].sort().values
    return float(torch.searchsorted(negatives, scores[positive]).float().mean()) / len(negatives)


def marked_use(context: str) -> Sentence:
    """Return a use from AM2iCo, with up to 60 characters on each side."""
    before, word, after = re.split(r"</?word>", context)[:3]
    before = before[-60:]
    return Sentence(before + word + after[:60], [Target(len(before), len(before) + len(word), word, "", ())])


def rank_correlation(a: list[float], b: list[float]) -> float:
    """Return Spearman's rho, with the mean rank for ties."""
    values = torch.tensor([a, b])
    ranks = torch.sign(values[:, :, None] - values[:, None, :]).sum(2)
    return float(torch.corrcoef(ranks)[0, 1])


class HeldOut:
    def __init__(self, sentences: list[Sentence], am2ico: Path) -> None:
        by_word: dict[str, list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            for target in sentence.targets:
                if is_held_out(target.word) and target.word.endswith(("noun", "verb")) and len(sentence.text) < 300:
                    by_word[target.word].append(Sentence(sentence.text, [target]))
        # From 5 to 20 uses of each noun and verb, from all over the corpus.
        self.words = [uses[:: max(1, len(uses) // 20)][:20] for uses in by_word.values() if len(uses) >= 5]
        self.pairs: list[Sentence] = []
        labels = []
        for language in PAIRED_LANGUAGES:
            for line in (am2ico / "data" / language / "dev.tsv").read_text().splitlines()[1::2]:
                foreign, english, label = line.split("\t")
                self.pairs += [marked_use(foreign), marked_use(english)]
                labels.append(label == "T")
        self.same = torch.tensor(labels)

    def measure(self, network: Network, senses: dict[str, Any]) -> dict[str, float]:
        """Return five figures.

        accuracy: how often a use is nearest to its own sense's gloss, among those of its word.
        pairs: the chance that two uses in different senses lie further apart than two in one sense, of any words.
        variety: rho between the mean distance of a word's uses and the share of its pairs that differ in sense.
        distance: the mean distance between two senses of a word, which the program has as SmallUsualDistance.
        two languages: as pairs, for a foreign use and an English one.
        """

        def unit_vectors(sentences: list[Sentence]) -> Any:
            return on_sphere(torch.cat(network.embed(network.split(sentences))))

        all_vectors = unit_vectors([use for uses in self.words for use in uses])
        right, distances, differing = [], [], []
        for uses, vectors in zip(self.words, all_vectors.split([len(uses) for uses in self.words]), strict=True):
            own = uses[0].targets[0].senses
            given = torch.tensor([own.index(use.targets[0].sense) for use in uses])
            right.append((vectors[:, :-1] @ torch.stack([senses[sense] for sense in own]).T).argmax(1) == given)
            first, second = torch.triu_indices(len(uses), len(uses), 1)
            distances.append(1 - (vectors[first] * vectors[second]).sum(1))
            differing.append(given[first] != given[second])
        between_senses = [d[differ].mean() for d, differ in zip(distances, differing, strict=True) if differ.any()]
        paired = unit_vectors(self.pairs)
        return {
            "accuracy": float(torch.cat(right).float().mean()),
            "pairs": area_under_curve(torch.cat(distances), torch.cat(differing)),
            "variety": rank_correlation([d.mean() for d in distances], [d.float().mean() for d in differing]),
            "distance": float(torch.stack(between_senses).mean()),
            "two languages": area_under_curve((paired[0::2] * paired[1::2]).sum(1), self.same),
        }
