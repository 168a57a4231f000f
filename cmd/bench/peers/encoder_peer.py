"""The sides of tokenizers, transformers and ONNX Runtime in the benchmark of the encoder.

The uses are a JSON list of objects with text, start and end. Vectors are written as little-endian float32.
"""

import argparse
import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers

sys.path.insert(0, str(Path(__file__).parents[3] / "training" / "internal" / "transformer"))
import worker

THREADS, MAX_PIECES, REQUEST_USES = 2, 128, 128


def load_worker(model: Path) -> worker.Encoder:
    return worker.Encoder(str(model), layers=[-1], max_pieces=MAX_PIECES, mark=False, threads=THREADS)


def split(model: Path, uses: list[Any], output: Path) -> dict[str, float]:
    """Write the id, start and end of each piece of each text."""
    tokenizer = tokenizers.Tokenizer.from_file(str(model / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    encoded = tokenizer.encode_batch([use["text"] for use in uses], add_special_tokens=False)
    output.write_text(json.dumps([[(i, *span) for i, span in zip(e.ids, e.offsets, strict=True)] for e in encoded]))
    return {}


def embed(model: Path, uses: list[Any], output: Path) -> dict[str, float]:
    """Run the program's own worker, with texts of like length together as the program sends them."""
    encoder = load_worker(model)
    order = sorted(range(len(uses)), key=lambda i: len(uses[i]["text"]))
    began = time.perf_counter()
    parts = [
        encoder.embed([uses[i] for i in order[at : at + REQUEST_USES]]) for at in range(0, len(uses), REQUEST_USES)
    ]
    speed = len(uses) / (time.perf_counter() - began)
    np.frombuffer(b"".join(parts), "<f4").reshape(len(uses), -1)[np.argsort(order)].tofile(output)
    return {"speed": speed}


def export(network: Any, path: Path) -> None:
    """Write the network as ONNX Runtime's guide advises for speed: with fused layers, and then in 8 bits."""
    import onnx
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    class LastLayer(torch.nn.Module):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.network = network

        def forward(self, ids: Any, mask: Any) -> Any:
            return self.network(input_ids=ids, attention_mask=mask).last_hidden_state

    plain = str(path.with_suffix(".plain.onnx"))
    ids, mask = torch.ones(2, 9, dtype=torch.long), torch.ones(2, 9, dtype=torch.long)
    mask[0, -1] = 0
    axes = {0: "sentences", 1: "pieces"}
    names = ["ids", "mask"]
    torch.onnx.export(
        LastLayer().eval(), (ids, mask), plain, input_names=names, dynamic_axes=dict.fromkeys(names, axes), dynamo=False
    )
    fused = optimize_model(plain, "bert", network.config.num_attention_heads, network.config.hidden_size)
    fused.save_model_to_file(plain)
    quantize_dynamic(
        plain, path, weight_type=QuantType.QInt8, extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT}
    )
    Path(plain).unlink()


def onnx(model: Path, uses: list[Any], output: Path) -> dict[str, float]:
    """Run ONNX Runtime in 8 bits on the worker's windows, sorted by length, and return its speed at its best batch size."""
    import onnxruntime
    import transformers

    path = output.with_name("encoder.onnx")
    if not path.exists():
        export(transformers.AutoModel.from_pretrained(model, attn_implementation="eager"), path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    session = onnxruntime.InferenceSession(path, options)
    encoder = load_worker(model)
    windows = [encoder.window(**use) for use in uses]
    order = sorted(range(len(uses)), key=lambda i: len(windows[i].pieces))
    vectors = np.empty((len(uses), encoder.facts["dim"]), "<f4")
    speeds = []
    for size in (2, 8, 32):
        began = time.perf_counter()
        for at in range(0, len(uses), size):
            batch = order[at : at + size]
            ids = np.zeros((len(batch), len(windows[batch[-1]].pieces)), np.int64)
            mask = np.zeros_like(ids)
            for row, i in enumerate(batch):
                ids[row, : len(windows[i].pieces)] = windows[i].pieces
                mask[row, : len(windows[i].pieces)] = 1
            states = session.run(None, {"ids": ids, "mask": mask})[0]
            for row, i in enumerate(batch):
                vectors[i] = states[row, windows[i].start : windows[i].end].mean(axis=0)
        speeds.append(len(uses) / (time.perf_counter() - began))
    vectors.tofile(output)
    return {"speed": max(speeds)}


def main() -> None:
    commands = {command.__name__: command for command in (split, embed, onnx)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    for name in ("model", "uses", "output"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    print(json.dumps(commands[args.command](args.model, json.loads(args.uses.read_text()), args.output)))


if __name__ == "__main__":
    main()
