"""gensim's side of the benchmark, with the settings that lexshift has by default."""

import argparse
import csv
import json
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import duckdb
import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from numpy.typing import NDArray
from scipy.linalg import orthogonal_procrustes

Matrix = NDArray[np.float32]


def train(text: str, args: argparse.Namespace) -> tuple[KeyedVectors, float]:
    """Return the vectors, and the seconds of training without the counting of the vocabulary."""
    model = Word2Vec(sg=1, window=args.window, workers=args.workers, seed=args.seed)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        model.build_vocab(corpus_file=file.name)
        began = time.perf_counter()
        model.train(corpus_file=file.name, total_words=model.corpus_total_words, epochs=model.epochs)
        return model.wv, time.perf_counter() - began


def unit(vectors: Matrix) -> Matrix:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)


def centred(vectors: Matrix) -> Matrix:
    return np.asarray(unit(vectors) - unit(vectors).mean(axis=0), dtype=np.float32)


def similarity_scores(words: list[str], vectors: Matrix, folder: Path) -> dict[str, float]:
    model = KeyedVectors(vectors.shape[1])
    model.add_vectors(words, vectors)
    return {
        "wordsim353": model.evaluate_word_pairs(folder / "wordsim353.tsv")[1].statistic,
        "simlex999": model.evaluate_word_pairs(folder / "simlex999.txt")[1].statistic,
        "analogies": model.evaluate_word_analogies(folder / "questions-words.txt")[0],
    }


def compare(args: argparse.Namespace) -> None:
    """Train on the periods of a lexshift run, and score both programs' vectors."""
    con = duckdb.connect(args.database, read_only=True)
    periods = con.execute("SELECT period FROM periods WHERE run = ?", [args.run]).fetchall()
    result: dict[str, float] = defaultdict(float)
    for (period,) in periods:
        sentences = con.execute(
            """SELECT s.tokens FROM sentences s JOIN period_documents USING (doc_id)
               WHERE run = ? AND period = ? ORDER BY doc_id, position""",
            [args.run, period],
        ).fetchall()
        model, seconds = train("".join(tokens + "\n" for (tokens,) in sentences), args)
        result["seconds"] += seconds
        stored = con.execute("SELECT word, vector FROM embeddings WHERE run = ? AND period = ?", [args.run, period])
        words, vectors = zip(*stored.fetchall(), strict=True)
        for suffix, scores in (
            ("", similarity_scores(model.index_to_key, model.vectors, args.similarity)),
            ("_lexshift", similarity_scores(list(words), np.array(vectors, dtype=np.float32), args.similarity)),
        ):
            for name, score in scores.items():
                result[name + suffix] += float(score) / len(periods)
    print(json.dumps(result))


def similarity(args: argparse.Namespace) -> None:
    """Score a file in GloVe's text format."""
    model = KeyedVectors.load_word2vec_format(args.vectors, no_header=True)
    scores = similarity_scores(model.index_to_key, model.vectors, args.similarity)
    print(json.dumps({name: float(score) for name, score in scores.items()}))


def pipeline(args: argparse.Namespace) -> None:
    """The usual recipe: a model per folder, Procrustes, cosine distance, and mean + 1 sd as the threshold."""
    before, after = (
        train("".join(path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.txt"))), args)[0]
        for folder in (args.before, args.after)
    )
    words = [word for word in before.index_to_key if word in after]
    a, b = centred(before[words]), centred(after[words])
    distances = 1 - (unit(a) * unit(b @ orthogonal_procrustes(b, a)[0])).sum(axis=1)
    writer = csv.writer(sys.stdout)
    writer.writerow(["word", "score", "changed"])
    writer.writerows(zip(words, distances, distances > distances.mean() + distances.std(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--window", type=int, default=5)
    commands = parser.add_subparsers(required=True)
    comparer = commands.add_parser("compare")
    comparer.add_argument("database")
    comparer.add_argument("run")
    comparer.add_argument("similarity", type=Path)
    comparer.set_defaults(do=compare)
    scorer = commands.add_parser("similarity")
    scorer.add_argument("vectors")
    scorer.add_argument("similarity", type=Path)
    scorer.set_defaults(do=similarity)
    ranker = commands.add_parser("pipeline")
    ranker.add_argument("before", type=Path)
    ranker.add_argument("after", type=Path)
    ranker.set_defaults(do=pipeline)
    args = parser.parse_args()
    args.do(args)


if __name__ == "__main__":
    main()
