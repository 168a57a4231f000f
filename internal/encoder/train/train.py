"""Train the adapter of lexshift-small, and write it where the program embeds it.

    python internal/encoder/train/train.py FOLDER

FOLDER gets the data and the checkpoints, so the same command goes on after an interruption.
It needs git, `pip install torch transformers`, and WordNet 3.0 (Debian's wordnet-base and wordnet-sense-index).
"""

from __future__ import annotations

import argparse
import os
import random
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

import torch
from fit import Settings, Stage, Trainer, keep
from held_out import HeldOut
from languages import WORDNETS, Lexicon, switched
from network import Network, Pieces
from sources import Sentence, WordNet, semcor

REPOSITORIES = {
    "semcor": ("marcverhagen/semcor", "d2ff7867880029800c1524444533843510cd78a6"),
    "omw": ("omwn/omw-data", "f75be19ec590da12a7a5665e361690b5badb7a25"),
    "am2ico": ("cambridgeltl/AM2iCo", "2003865050bc9a9e84f2bcb4979f03734bddab28"),
}
GLOSS_PIECES = 28


def repository(folder: Path, name: str) -> Path:
    """Return the folder of a data set, which is first cloned at its pinned commit if it is not there."""
    path = folder / name
    if not path.exists():
        source, commit = REPOSITORIES[name]
        partial = path.with_suffix(".partial")
        subprocess.run(["git", "init", "--quiet", partial], check=True)
        subprocess.run(["git", "-C", partial, "fetch", "--depth=1", f"https://github.com/{source}", commit], check=True)
        subprocess.run(["git", "-C", partial, "checkout", "--quiet", commit], check=True)
        partial.rename(path)
    return path


def sense_vectors(network: Network, wordnet: WordNet, sentences: list[Sentence], path: Path) -> dict[str, Any]:
    """Return a unit vector for each sense of the sentences' words: the untrained network's for its gloss, less their mean."""
    if not path.exists():
        senses = sorted({sense for sentence in sentences for target in sentence.targets for sense in target.senses})
        glosses = [wordnet.gloss(sense) for sense in senses]
        split = network.tokenizer(glosses, truncation=True, max_length=GLOSS_PIECES)["input_ids"]
        vectors = network.embed([Pieces(ids, [(0, len(ids))], []) for ids in split])
        keep({"senses": senses, "vectors": torch.cat(vectors)}, path)
    kept = torch.load(path)
    centred = torch.nn.functional.normalize(kept["vectors"] - kept["vectors"].mean(0))
    return dict(zip(kept["senses"], centred, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / "lexshift-small.safetensors")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    options = parser.parse_args()
    folder: Path = options.folder
    folder.mkdir(parents=True, exist_ok=True)

    wordnet = WordNet(options.wordnet)
    corpus = repository(folder, "semcor") / "data" / "semcor3.0"
    tagged = [*semcor(corpus / "brown1", wordnet), *semcor(corpus / "brown2", wordnet)]
    english = tagged + list(wordnet.sentences())
    # This part has too few labels a sentence to be worth its time. Its senses only count in the mean of the glosses.
    verbs = list(semcor(corpus / "brownv", wordnet))

    torch.manual_seed(0)
    settings = Settings()
    network = Network(settings.rank, settings.frozen_layers, options.threads)
    senses = sense_vectors(network, wordnet, english + verbs, folder / "glosses.pt")
    lexicons = [Lexicon(repository(folder, "omw") / "wns" / f"{name}.tab", senses) for name in WORDNETS]
    held_out = HeldOut(tagged, repository(folder, "am2ico"))
    counts = Counter((target.word, target.sense) for sentence in english for target in sentence.targets)

    trainer = Trainer(network, senses, settings)
    rng = random.Random(0)
    for stage in [
        Stage("english", english, (1, 0.75)),
        Stage("mixed", switched(english, lexicons, 0.4, rng), (0.75, 0.5)),
        Stage("pairs", switched(english, lexicons, 0.3, rng), (0.4, 0.2), pair_weight=3, noisy_share=0.4),
        Stage("last", switched(english, lexicons, 0.3, rng), (0.2, 0), pair_weight=3, noisy_share=0.4),
    ]:
        trainer.run(stage, counts, folder / f"{stage.name}.pt")
    network.save(options.output)
    print(f"Held out: {held_out.measure(network, senses)}")


if __name__ == "__main__":
    main()
