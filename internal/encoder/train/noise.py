"""Spoil sentences as old print and OCR do. Every character keeps its place, so that the targets' offsets hold."""

from __future__ import annotations

import random
import string

from sources import Sentence

# For each letter, those that OCR takes it for, or that older spelling has in its place.
LOOKALIKES = {
    "a": "oes", "b": "h6", "c": "eok", "d": "alt", "e": "coa", "f": "tsl", "g": "qy9", "h": "bnk", "i": "l1yjt",
    "j": "iy", "k": "chl", "l": "i1tI", "m": "nw", "n": "urm", "o": "0aec", "p": "bq", "q": "g", "r": "ntv",
    "s": "f5za", "t": "flri", "u": "nvo", "v": "uyr", "w": "vm", "x": "z", "y": "ivj", "z": "s2",
}  # fmt: skip


def misread(letter: str, rng: random.Random) -> str:
    if letter in LOOKALIKES and rng.random() < 0.7:
        return rng.choice(LOOKALIKES[letter])
    return rng.choice(string.ascii_lowercase)


def spoil(sentence: Sentence, noisy_share: float, rng: random.Random) -> Sentence:
    """Return a sentence that is now and then in small letters, and with that chance has up to 10% of wrong letters."""
    text = sentence.text
    if rng.random() < 0.15 and len(text.lower()) == len(text):
        text = text.lower()
    if rng.random() < noisy_share and text.isascii():
        rate = rng.uniform(0, 0.1)
        text = "".join(misread(c, rng) if c.isalpha() and rng.random() < rate else c for c in text)
    return Sentence(text, sentence.targets)
