"""Print the vectors that transformers gives for the cases on standard input. `go test -update` runs this."""

import json
import sys
from pathlib import Path

import safetensors.torch
import tokenizers
import torch
import transformers

vectors = {}
for case in json.load(sys.stdin):
    folder = Path(case["Folder"])
    network = transformers.AutoModel.from_pretrained(folder).float().eval()
    adapter = safetensors.torch.load_file(folder / "adapter.safetensors") if case["Adapted"] else {}
    for name, layer in network.named_modules():
        if f"{name}.up" in adapter:
            layer.weight.data = layer.weight.data + adapter[f"{name}.up"].float() @ adapter[f"{name}.down"].float()
    ids = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json")).encode(case["Read"]).ids
    states = network(torch.tensor([ids]), output_hidden_states=True).hidden_states
    first, last = case["Pooled"]
    vector = torch.stack([states[layer][0, first:last] for layer in case["Options"]["layers"]]).mean(dim=(0, 1))
    if adapter:
        vector = adapter["head.weight"].float() @ vector + adapter["head.bias"].float()
    vectors[case["Name"]] = [round(value, 5) for value in vector.tolist()]
print(json.dumps(vectors).replace("], ", "],\n"))
