"""NumPy's, PyTorch's and scikit-learn's sides of the benchmark."""

import argparse
import csv
import json
import random
import time
import timeit
from collections import Counter
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import torch
from sklearn.cluster import AffinityPropagation
from sklearn.manifold import TSNE, trustworthiness
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits
from torch import Tensor, nn

DIM, FILTERS, DRAWS, BATCH_ROWS = 256, [32, 32, 64, 128, 256], 512, 1024


class ELMo(nn.Module):  # type: ignore[misc]
    """lexshift's default network, with its savings: each distinct word of a batch is encoded once."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        total = sum(FILTERS)
        self.characters = nn.Embedding(258, 16)
        self.convolutions = nn.ModuleList(nn.Conv1d(16, n, width + 1) for width, n in enumerate(FILTERS))
        self.highways = nn.ModuleList(nn.Linear(total, 2 * total) for _ in range(2))
        self.projection = nn.Linear(total, DIM)
        self.lstms = nn.ModuleList(nn.LSTM(DIM, DIM) for _ in range(4))
        self.softmax = nn.Embedding(classes, DIM + 1, sparse=True)

    def forward(self, spellings: Tensor, inputs: Tensor, answers: Tensor, rivals: Tensor) -> Tensor:
        characters = self.characters(spellings).transpose(1, 2)
        words = torch.cat(
            [convolution(characters).max(dim=2).values for convolution in self.convolutions], dim=1
        ).tanh()
        for highway in self.highways:
            gate, change = highway(words).chunk(2, dim=1)
            words = words + gate.sigmoid() * (change.relu() - words)
        words, noise, loss = self.projection(words), self.softmax(rivals), torch.zeros(())
        for side in range(2):
            first = self.lstms[2 * side](nn.functional.embedding(inputs[side], words))[0]
            real = answers[side] >= 0
            states, right = (first + self.lstms[2 * side + 1](first)[0])[real], self.softmax(answers[side][real])
            own = (states * right[:, :DIM]).sum(dim=1) + right[:, DIM]
            others = torch.addmm(noise[:, DIM], states, noise[:, :DIM].T)
            loss = loss + nn.functional.softplus(others.logsumexp(dim=1) - own).mean()
        return loss


def batches_of(sentences: list[list[str]]) -> list[list[list[str]]]:
    random.shuffle(sentences)
    batches: list[list[list[str]]] = []
    for start in range(0, len(sentences), 512):
        rows = BATCH_ROWS
        for sentence in sorted(sentences[start : start + 512], key=len, reverse=True):
            if rows >= BATCH_ROWS:
                batches.append([])
                rows = 0
            batches[-1].append(sentence)
            rows += len(sentence) + 1
    random.shuffle(batches)
    return batches


def tensors(batch: list[list[str]], classes: dict[str, int]) -> tuple[Tensor, Tensor, Tensor]:
    """Padded, since PyTorch's fast LSTM takes no packed sequences."""
    places = {word: i for i, word in enumerate({"", *(word for sentence in batch for word in sentence)})}
    spelt = [torch.tensor([256, *word.encode()[:48], 257]) for word in places]
    inputs = torch.zeros(2, len(batch[0]) + 1, len(batch), dtype=torch.long)
    answers = torch.full_like(inputs, -1)
    for i, sentence in enumerate(batch):
        for side, words in enumerate((sentence, sentence[::-1])):
            inputs[side, : len(words) + 1, i] = torch.tensor([places[word] for word in ["", *words]])
            answers[side, : len(words) + 1, i] = torch.tensor([classes.get(word, 0) for word in [*words, ""]])
    return nn.utils.rnn.pad_sequence(spelt, batch_first=True, padding_value=257), inputs, answers


def elmo(args: argparse.Namespace) -> dict[str, Any]:
    """Time steps of training alone: the batches are made beforehand, and the first steps do not count."""
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    random.seed(1)
    lines = [line.split() for line in args.text.read_text(encoding="utf-8").splitlines()]
    counts = Counter(word for line in lines for word in line)
    classes = {word: i + 1 for i, word in enumerate(["", *(word for word, n in counts.items() if n >= 5)])}
    noise = torch.tensor([1.0, *(max(counts[word], 1) ** 0.75 for word in classes)])
    batches = batches_of([line[i : i + 100] for line in lines for i in range(0, len(line), 100)])[: args.steps + 5]
    model = ELMo(len(noise))
    dense = [p for name, p in model.named_parameters() if not name.startswith("softmax")]
    optimisers = [torch.optim.Adam(dense, 1e-3, fused=True), torch.optim.SparseAdam(list(model.softmax.parameters()))]
    began = 0.0
    for step, prepared in enumerate([tensors(batch, classes) for batch in batches]):
        if step == 5:
            began = time.perf_counter()
        model(*prepared, noise.multinomial(DRAWS, replacement=True).unique()).backward()
        nn.utils.clip_grad_norm_(dense, 1)
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
    return {"speed": sum(len(sentence) for batch in batches[5:] for sentence in batch) / (time.perf_counter() - began)}


def affinity(args: argparse.Namespace) -> dict[str, Any]:
    given = json.loads(args.points.read_text())
    points, seconds = np.array(given["Points"], dtype=np.float32), []
    for _ in range(5):
        began = time.perf_counter()
        labels = AffinityPropagation(random_state=0).fit(points).labels_
        seconds.append(time.perf_counter() - began)
    return {"seconds": float(np.median(seconds)), "agreement": adjusted_rand_score(labels, given["Labels"])}


def layout(args: argparse.Namespace) -> dict[str, Any]:
    given = json.loads(args.points.read_text())
    points, began = np.array(given["Points"]), time.perf_counter()
    theirs = TSNE(3, metric="cosine", random_state=0).fit_transform(points)
    return {
        "seconds": time.perf_counter() - began,
        "theirs": trustworthiness(points, theirs, n_neighbors=10, metric="cosine"),
        "ours": trustworthiness(points, np.array(given["Layout"]), n_neighbors=10, metric="cosine"),
    }


def senses(args: argparse.Namespace) -> dict[str, Any]:
    """Hold the senses, and affinity propagation's clusters, to those of DWUG's annotators. Their -1 is no cluster."""
    con = duckdb.connect(args.database, read_only=True)
    results = []
    for path in sorted(args.clusters.iterdir()):
        with path.open(encoding="utf-8") as file:
            human = {row["identifier"]: row["cluster"] for row in csv.DictReader(file, delimiter="\t")}
        rows = con.execute(
            "SELECT split_part(source, '#', -1), sense, vector FROM usages JOIN documents USING (doc_id) WHERE word = ?",
            [path.stem],
        ).fetchall()
        rows = [row for row in rows if human.get(row[0], "-1") != "-1"]
        truth, ours = [human[row[0]] for row in rows], [row[1] for row in rows]
        fine = AffinityPropagation(random_state=0).fit(np.array([row[2] for row in rows])).labels_
        results.append(
            [adjusted_rand_score(truth, ours), adjusted_rand_score(truth, fine), len(set(ours)), len(set(fine))]
        )
    return dict(zip(["senses", "affinity", "sense_count", "affinity_count"], np.mean(results, axis=0), strict=True))


def alpha(args: argparse.Namespace) -> dict[str, float]:
    """Return the ordinal alpha of all the judgments in a folder of NorDiaChange, by the package krippendorff."""
    import krippendorff

    pairs: dict[frozenset[str], dict[str, float]] = {}
    for path in args.folder.glob("data/*/judgments.tsv"):
        for line in path.read_text().splitlines()[1:]:
            first, second, person, grade = line.split("\t")[:4]
            pairs.setdefault(frozenset((first, second)), {})[person] = float(grade) or float("nan")
    people = {person for grades in pairs.values() for person in grades}
    table = [[grades.get(person, float("nan")) for grades in pairs.values()] for person in people]
    return {"alpha": float(krippendorff.alpha(table, level_of_measurement="ordinal"))}


def product(args: argparse.Namespace) -> dict[str, float]:
    """Return the best speed of one thread at multiplying two square matrices."""
    a = np.ones((args.side, args.side), dtype=np.float32)
    b, result = a.copy(), a.copy()
    with threadpool_limits(1):
        seconds = min(timeit.repeat(lambda: np.matmul(a, b, out=result), number=1, repeat=50))
    return {"gflops": 2 * args.side**3 / seconds / 1e9}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for do, arguments in (
        (elmo, {"text": Path, "threads": int, "steps": int}),
        (affinity, {"points": Path}),
        (layout, {"points": Path}),
        (product, {"side": int}),
        (alpha, {"folder": Path}),
        (senses, {"database": str, "clusters": Path}),
    ):
        command = commands.add_parser(do.__name__)
        command.set_defaults(do=do)
        for name, kind in arguments.items():
            command.add_argument(name, type=kind)
    args = parser.parse_args()
    print(json.dumps(args.do(args)))


if __name__ == "__main__":
    main()
