"""Read the training data of lexshift-small: sentences in which some words have a known sense."""

from __future__ import annotations

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PARTS_OF_SPEECH = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}


@dataclass(frozen=True)
class Target:
    """A word in a sentence, from one character to another, with its sense and all the senses that the word has."""

    start: int
    end: int
    word: str
    sense: str
    senses: tuple[str, ...]


@dataclass
class Sentence:
    text: str
    targets: list[Target]


def is_held_out(word: str) -> bool:
    """Report whether a word is among the one in twenty that are never trained on, and so can judge the settings."""
    return zlib.crc32(word.split("%")[0].encode()) % 20 == 0


class WordNet:
    """WordNet 3.0. A sense is a synset, named as in `noun.02084071`, and a word is named as in `dog%noun`."""

    def __init__(self, folder: Path) -> None:
        self.synonyms: dict[str, list[str]] = {}
        self.definitions: dict[str, str] = {}
        self.examples: dict[str, list[str]] = {}
        self.irregular: dict[str, list[str]] = defaultdict(list)
        for part in ("noun", "verb", "adj", "adv"):
            self.read_synsets(folder / f"data.{part}", part)
            for line in (folder / f"{part}.exc").read_text().splitlines():
                form, *lemmas = line.split()
                for lemma in lemmas:
                    self.irregular[f"{lemma}%{part}"].append(form)
        self.by_key: dict[str, str] = {}
        self.senses: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for line in (folder / "index.sense").read_text().splitlines():
            key, offset = line.split()[:2]
            lemma, place = key.split("%")
            part = PARTS_OF_SPEECH[place[0]]
            self.by_key[key] = f"{part}.{offset}"
            self.senses[f"{lemma}%{part}"] += (f"{part}.{offset}",)

    def read_synsets(self, path: Path, part: str) -> None:
        for line in path.read_text().splitlines():
            if line.startswith(" "):  # the licence
                continue
            head, gloss = line.split(" | ", 1)
            fields = head.split()
            sense = f"{part}.{fields[0]}"
            lemmas = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            self.synonyms[sense] = [re.sub(r"\(.*", "", lemma) for lemma in lemmas]
            self.definitions[sense] = gloss.split('"')[0].strip(" ;:")
            self.examples[sense] = re.findall(r'"([^"]+)"', gloss)

    def gloss(self, sense: str) -> str:
        """Return up to three synonyms and the definition, as in `car, auto, automobile: a motor vehicle`."""
        return ", ".join(self.synonyms[sense][:3]).replace("_", " ") + ": " + self.definitions[sense]

    def forms(self, word: str) -> str:
        """Return a pattern that matches a word's inflected forms, and a few strings that are no words."""
        lemma = word.split("%")[0]
        regular = [lemma + ending for ending in ("", "s", "es", "d", "ed", "ing", "er", "est")]
        if lemma.endswith(("e", "y")):
            regular += [lemma[:-1] + ending for ending in ("ing", "ies", "ied", "ier", "iest")]
        return r"\b(" + "|".join(re.escape(form.replace("_", " ")) for form in regular + self.irregular[word]) + r")\b"

    def sentences(self) -> Iterator[Sentence]:
        """Yield the examples of words that have several senses."""
        for sense, examples in self.examples.items():
            words = [f"{lemma.lower()}%{sense.split('.')[0]}" for lemma in self.synonyms[sense]]
            ambiguous = [word for word in words if len(self.senses[word]) > 1]
            for text in examples:
                for word in ambiguous:
                    if found := re.search(self.forms(word), text, re.IGNORECASE):
                        yield Sentence(text, [Target(found.start(), found.end(), word, sense, self.senses[word])])
                        break


def semcor(folder: Path, wordnet: WordNet) -> Iterator[Sentence]:
    """Yield the sentences of a part of SemCor. Names are no targets, since SemCor gives all persons one sense."""
    for path in sorted(folder.glob("tagfiles/*")):
        for markup in re.findall(r"<s snum.*?</s>", path.read_text(encoding="latin-1"), re.DOTALL):
            sentence = Sentence("", [])
            for tags, token in re.findall(r"<(?:wf|punc)([^>]*)>([^<]*)<", markup):
                closes = re.fullmatch(r"[.,;:?!)]+|''|'\w{0,2}|n't", token)
                if sentence.text and not closes and not sentence.text.endswith(("(", ' "')):
                    sentence.text += " "
                start = len(sentence.text)
                sentence.text += token.replace("_", " ").replace("``", '"').replace("''", '"')
                tag = dict(re.findall(r"(\w+)=(\S+)", tags))
                sense = wordnet.by_key.get(f"{tag.get('lemma')}%{tag.get('lexsn')}")
                if sense and "pn" not in tag:
                    word = f"{tag['lemma']}%{sense.split('.')[0]}"
                    sentence.targets.append(Target(start, len(sentence.text), word, sense, wordnet.senses[word]))
            if sentence.targets:
                yield sentence
