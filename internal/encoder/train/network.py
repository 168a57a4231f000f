"""The base encoder with its adapter: low-rank updates of the upper layers (Hu et al., 2022), and a linear head."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import safetensors.torch
import torch
import transformers
from sources import Sentence, Target

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
BATCH_PIECES = 384
# For on_sphere. Before the loss on pairs sees it, an English word's vector is about 18 long.
CONSTANT = 12

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass
class Pieces:
    """A sentence as the model reads it, and for each target the stretch of pieces that it covers."""

    ids: list[int]
    spans: list[tuple[int, int]]
    targets: list[Target]


def on_sphere(vectors: Any) -> Any:
    """Return unit vectors that have a constant as one more coordinate.

    The network gives a word that it does not know a short vector, whose direction is mostly chance. Beside the constant,
    such vectors lie near each other, and so do not pass for many senses.
    """
    return torch.nn.functional.normalize(torch.nn.functional.pad(vectors, (0, 1), value=CONSTANT))


def batches(sentences: list[Pieces]) -> Iterator[list[int]]:
    """Yield the places of sentences of like length, so that little is padded."""
    batch: list[int] = []
    for i in sorted(range(len(sentences)), key=lambda i: len(sentences[i].ids)):
        if batch and (len(batch) + 1) * len(sentences[i].ids) > BATCH_PIECES:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


class Network:
    def __init__(self, rank: int, frozen_layers: int, threads: int) -> None:
        # Each thread takes whole batches, so the result does not depend on their number.
        torch.set_num_threads(1)
        self.pool = ThreadPoolExecutor(threads, initializer=lambda: torch.set_num_threads(1))
        self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(BASE, revision=REVISION)
        self.base: Any = transformers.AutoModel.from_pretrained(BASE, revision=REVISION, add_pooling_layer=False)
        self.base.eval().requires_grad_(False)
        dim = self.base.config.hidden_size
        # With these first values the adapter changes nothing.
        self.adapter = {"head.weight": torch.eye(dim), "head.bias": torch.zeros(dim)}
        for name, layer in self.base.named_modules():
            if type(layer) is torch.nn.Linear and int(name.split(".")[2]) >= frozen_layers:
                self.adapter[f"{name}.down"] = torch.randn(rank, layer.in_features) / (3 * layer.in_features) ** 0.5
                self.adapter[f"{name}.up"] = torch.zeros(layer.out_features, rank)
                layer.forward = self.adapted(name, layer)
        for weights in self.adapter.values():
            weights.requires_grad_(True)

    def adapted(self, name: str, layer: Any) -> Callable[[Any], Any]:
        """Return the layer's function with the weights W + up @ down."""

        def forward(x: Any) -> Any:
            rows = x.reshape(-1, x.shape[-1])
            plain = torch.nn.functional.linear(rows, layer.weight, layer.bias)
            plain.addmm_(rows @ self.adapter[f"{name}.down"].T, self.adapter[f"{name}.up"].T)
            return plain.view(*x.shape[:-1], -1)

        return forward

    def each(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        return list(self.pool.map(function, items))

    def split(self, sentences: list[Sentence]) -> list[Pieces]:
        """Return the sentences' pieces. A target that has none, as at the end of a very long sentence, is left out."""
        texts = [sentence.text for sentence in sentences]
        encoded = self.tokenizer(texts, return_offsets_mapping=True, truncation=True, max_length=128)
        result = []
        for sentence, ids, offsets in zip(sentences, encoded["input_ids"], encoded["offset_mapping"], strict=True):
            pieces = Pieces(ids, [], [])
            for target in sentence.targets:
                inside = [i for i, (start, end) in enumerate(offsets) if start < target.end and end > target.start]
                if inside:
                    pieces.spans.append((inside[0], inside[-1] + 1))
                    pieces.targets.append(target)
            result.append(pieces)
        return result

    def pooled(self, batch: list[Pieces]) -> Any:
        """Return a row for each span: the mean of its pieces' states in the last layer."""
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(p.ids) for p in batch], batch_first=True)
        mask = torch.arange(ids.shape[1]) < torch.tensor([len(p.ids) for p in batch])[:, None]
        states = self.base(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        spans = [(row, start, end) for row, p in enumerate(batch) for start, end in p.spans]
        pooling = torch.zeros(len(spans), *ids.shape)
        for i, (row, start, end) in enumerate(spans):
            pooling[i, row, start:end] = 1 / (end - start)
        return pooling.flatten(1) @ states.flatten(0, 1)

    def head(self, pooled: Any) -> Any:
        return torch.nn.functional.linear(pooled, self.adapter["head.weight"], self.adapter["head.bias"])

    def embed(self, sentences: list[Pieces]) -> list[Any]:
        """Return each sentence's vectors, without gradients."""
        result: list[Any] = [None] * len(sentences)

        def fill(places: list[int]) -> None:
            batch = [sentences[i] for i in places]
            with torch.no_grad():
                parts = self.head(self.pooled(batch)).split([len(p.spans) for p in batch])
            for i, part in zip(places, parts, strict=True):
                result[i] = part

        self.each(fill, batches(sentences))
        return result

    def load(self, weights: dict[str, Any]) -> None:
        with torch.no_grad():
            for name, own in self.adapter.items():
                own.copy_(weights[name])

    def save(self, path: Path) -> None:
        """Write the adapter as the program embeds it: in 16 bits, and with the constant of on_sphere in the head's bias.

        The constant needs no dimension of its own. A layer norm's outputs lie in a plane, and so do their images,
        so it is enough to move that plane along its normal.
        """
        adapter = {name: weights.detach() for name, weights in self.adapter.items()}
        head, bias = adapter["head.weight"], adapter["head.bias"]
        norm = self.base.encoder.layer[-1].output.LayerNorm
        normal = torch.nn.functional.normalize(
            torch.linalg.solve(head.T.double(), 1 / norm.weight.double()), dim=0
        ).float()
        height = float(normal @ (head @ norm.bias + bias))
        adapter["head.bias"] = bias + (math.hypot(height, CONSTANT) - height) * normal
        safetensors.torch.save_file({name: weights.half() for name, weights in adapter.items()}, path)
