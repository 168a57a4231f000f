"""Carry the English senses over to other languages, so that the adapter does not learn English alone."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Container
from dataclasses import replace
from pathlib import Path

from sources import Sentence

# The files of the Open Multilingual Wordnet whose licences ask for nothing but credit.
WORDNETS = (
    "bul/wn-data-bul", "cow/wn-data-cmn", "dan/wn-data-dan", "ell/wn-data-ell", "heb/wn-data-heb", "hrv/wn-data-hrv",
    "isl/wn-data-isl", "ita/wn-data-ita", "mcr/wn-data-cat", "mcr/wn-data-eus", "msa/wn-data-ind", "nor/wn-data-nob",
    "pol/wn-data-pol", "swe/wn-data-swe",
)  # fmt: skip
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}


class Lexicon:
    """Another language's words for the senses of WordNet."""

    def __init__(self, path: Path, known: Container[str]) -> None:
        self.words: dict[str, list[str]] = defaultdict(list)
        self.senses: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for line in path.read_text().splitlines():
            fields = line.split("\t")
            if len(fields) == 3 and fields[1].endswith("lemma") and fields[2].isalpha():
                offset, part = fields[0].split("-")
                sense = f"{PARTS_OF_SPEECH[part]}.{offset}"
                if sense in known:
                    self.words[sense].append(fields[2])
                    self.senses[fields[2]] += (sense,)

    def switch(self, sentence: Sentence, rng: random.Random) -> Sentence:
        """Return a sentence in which most targets have given way to a word of this language for their sense."""
        result, done = Sentence("", []), 0
        for target in sentence.targets:
            result.text += sentence.text[done : target.start]
            word, senses = sentence.text[target.start : target.end], target.senses
            if target.sense in self.words and rng.random() < 0.8:
                word = rng.choice(self.words[target.sense])
                senses += self.senses[word]
            start = len(result.text)
            result.text += word
            result.targets.append(replace(target, start=start, end=len(result.text), senses=senses))
            done = target.end
        result.text += sentence.text[done:]
        return result


def switched(sentences: list[Sentence], lexicons: list[Lexicon], share: float, rng: random.Random) -> list[Sentence]:
    """Return the sentences, with a share of them partly in one other language each."""
    return [rng.choice(lexicons).switch(s, rng) if rng.random() < share else s for s in sentences]
