"""Embed uses of words with a Hugging Face encoder. Requests and answers are lines of JSON; the first holds the settings."""

from __future__ import annotations

import base64
import importlib.util
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# What the tokenizers of XLM-R and its kin need besides.
PACKAGES = "torch transformers sentencepiece protobuf"
BATCH_PIECES = 2048

# oneDNN and PyTorch's layer over it each keep the code and buffers for 1,024 shapes, and nearly every batch has a new one.
# A batch needs only a few. Both read their setting when they are first used.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16")
os.environ.setdefault("LRU_CACHE_CAPACITY", "16")


class Refusal(Exception):
    """A failure whose message is for the user."""


@dataclass
class Window:
    """A model's input, and the stretch of it to pool."""

    pieces: list[int]
    start: int
    end: int


def centre(left: list[int], target: list[int], right: list[int], room: int) -> tuple[list[int], list[int], list[int]]:
    """Keep as much on each side of the target as fits. What one side does not need goes to the other."""
    target = target[:room]
    spare = room - len(target)
    before = min(len(left), max(spare // 2, spare - len(right)))
    return left[len(left) - before :], target, right[: spare - before]


def use_onednn(network: Any) -> None:
    """Send the linear layers to oneDNN. PyTorch's default, MKL, takes over twice as long on AMD's processors."""
    import torch

    for layer in network.modules():
        if type(layer) is torch.nn.Linear:
            weight = layer.weight.detach().to_mkldnn()
            bias = None if layer.bias is None else layer.bias.detach().to_mkldnn()
            layer.forward = lambda x, w=weight, b=bias: torch.nn.functional.linear(x.to_mkldnn(), w, b).to_dense()


def merge(network: Any, adapter: str) -> tuple[Any, Any]:
    """Add an adapter's low-rank updates to the network's weights, and return the weight and the bias of its head.

    The adapter is a safetensors file in base64.
    """
    import safetensors.torch

    tensors = {name: value.float() for name, value in safetensors.torch.load(base64.b64decode(adapter)).items()}
    for name, layer in network.named_modules():
        if f"{name}.up" in tensors:
            layer.weight.data = layer.weight.data + tensors[f"{name}.up"] @ tensors[f"{name}.down"]
    return tensors["head.weight"], tensors["head.bias"]


def revision(model: str) -> str | None:
    """Return the commit of a model that has been loaded, or None for a folder outside the Hub's cache.

    That cache keeps each revision's files in snapshots/COMMIT.
    """
    import huggingface_hub

    folder = Path(model).absolute()
    if not folder.is_dir():
        folder = Path(str(huggingface_hub.try_to_load_from_cache(model, "config.json"))).parent
    return folder.name if folder.parent.name == "snapshots" else None


class Encoder:
    def __init__(
        self, model: str, layers: list[int], max_pieces: int, mark: bool, threads: int, adapter: str | None = None
    ) -> None:
        if not all(importlib.util.find_spec(name) for name in ("torch", "transformers")):
            raise Refusal(
                f'Python lacks torch or transformers; run: "{sys.executable}" -m pip install {PACKAGES}\n'
                "Or name another interpreter with --python"
            )
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        torch.set_num_threads(threads)
        try:
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(model, trust_remote_code=False)
            network: Any = transformers.AutoModel.from_pretrained(model, trust_remote_code=False)
        except Exception as error:  # the libraries raise many kinds
            if "trust_remote_code" in str(error):
                raise Refusal(
                    f"--model {model} needs its own code, which lexshift never runs; choose another"
                ) from error
            raise Refusal(
                f"--model {model} cannot be loaded; give the name of an encoder on the Hugging Face Hub, or its folder. "
                f"The cause: {' '.join(str(error).split())[:400]}"
            ) from error
        # Without its files, transformers makes a tokenizer that knows no word, and says nothing.
        if len(self.tokenizer) <= len(self.tokenizer.all_special_ids) + 1:
            raise Refusal(f"--model {model} lacks its tokenizer's files, such as tokenizer.json; bring them too")
        if not self.tokenizer.is_fast:
            raise Refusal(
                f"--model {model} has no tokenizer that tells where its pieces lie in the text; choose another"
            )
        config = network.config
        depth = config.num_hidden_layers
        if not all(-depth - 1 <= layer <= depth for layer in layers):
            raise Refusal(f"--layers: {model} has the layers 0 (its input) to {depth}, and -1 is the last")
        self.head = merge(network, adapter) if adapter else None
        self.device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
        self.network = (network.get_encoder() if config.is_encoder_decoder else network).float().to(self.device).eval()
        if self.device == "cpu" and torch.backends.mkl.is_available() and torch.backends.mkldnn.is_available():
            use_onednn(self.network)
        self.layers = layers
        self.mark = mark or "<t>" in self.tokenizer.get_vocab()
        sample = self.tokenizer("a", return_special_tokens_mask=True)
        plain = [i for i, special in enumerate(sample["special_tokens_mask"]) if not special]
        self.opening, self.closing = sample["input_ids"][: plain[0]], sample["input_ids"][plain[-1] + 1 :]
        # RoBERTa's first two positions are taken.
        longest = min(
            max_pieces, self.tokenizer.model_max_length, getattr(config, "max_position_embeddings", 1 << 30) - 2
        )
        self.room = longest - len(self.opening) - len(self.closing)
        self.facts = {
            "dim": config.hidden_size,
            "marked": self.mark,
            "device": self.device,
            "revision": revision(model),
            "transformers": transformers.__version__,
        }

    def split(self, text: str) -> list[int]:
        pieces: list[int] = self.tokenizer(text, add_special_tokens=False)["input_ids"]
        return pieces

    def window(self, text: str, start: int, end: int) -> Window:
        if self.mark:  # as XL-LEXEME was trained: the target between marks, and the mean of the whole
            marked = self.split("<t>") + self.split(text[start:end]) + self.split("</t>")
            left, target, right = centre(self.split(text[:start]), marked, self.split(text[end:]), self.room)
            pieces = self.opening + left + target + right + self.closing
            return Window(pieces, 0, len(pieces))
        whole = self.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        ids, spans = whole["input_ids"], whole["offset_mapping"]
        inside = [i for i, (first, last) in enumerate(spans) if first < end and last > start]
        if not inside:
            raise Refusal(
                f"the model's tokenizer drops {text[start:end]!r}; leave that word out, or choose another --model"
            )
        left, target, right = centre(
            ids[: inside[0]], ids[inside[0] : inside[-1] + 1], ids[inside[-1] + 1 :], self.room
        )
        at = len(self.opening) + len(left)
        return Window(self.opening + left + target + right + self.closing, at, at + len(target))

    def embed(self, uses: list[dict[str, Any]]) -> bytes:
        """Return a vector per use as little-endian float32: the mean of the target's pieces over the layers."""
        import torch

        windows = [self.window(**use) for use in uses]
        waiting = sorted(range(len(windows)), key=lambda i: -len(windows[i].pieces))
        vectors = torch.empty(len(windows), self.facts["dim"])
        while waiting:
            width = len(windows[waiting[0]].pieces)
            batch, waiting = waiting[: max(1, BATCH_PIECES // width)], waiting[max(1, BATCH_PIECES // width) :]
            ids = torch.full((len(batch), width), self.tokenizer.pad_token_id or 0)
            mask = torch.zeros_like(ids)
            for row, i in enumerate(batch):
                pieces = windows[i].pieces
                ids[row, : len(pieces)], mask[row, : len(pieces)] = torch.tensor(pieces), 1
            with torch.inference_mode():
                states = self.network(
                    input_ids=ids.to(self.device), attention_mask=mask.to(self.device), output_hidden_states=True
                ).hidden_states
                mean = torch.stack([states[layer] for layer in self.layers]).mean(dim=0).cpu()
            for row, i in enumerate(batch):
                vectors[i] = mean[row, windows[i].start : windows[i].end].mean(dim=0)
        if self.head:
            vectors = torch.nn.functional.linear(vectors, *self.head)
        return bytes(vectors.numpy().astype("<f4").tobytes())


def main() -> None:
    # The answers get a channel of their own, since libraries print.
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    requests = (json.loads(line) for line in sys.stdin.buffer)
    try:
        encoder = Encoder(**next(requests))
        print(json.dumps({"facts": encoder.facts}), file=answers)
        for uses in requests:
            print(json.dumps({"vectors": base64.b64encode(encoder.embed(uses)).decode()}), file=answers)
    except Refusal as refusal:
        print(json.dumps({"refusal": str(refusal)}), file=answers)


if __name__ == "__main__":
    main()
