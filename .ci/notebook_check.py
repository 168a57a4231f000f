"""Open a trained database as a notebook does, and hold what it says to the command line, SciPy and gensim.

Usage: notebook_check.py LEXSHIFT DB
"""

import json
import subprocess
import sys
import tempfile
from typing import Any

import duckdb
import numpy as np
from gensim.models import KeyedVectors
from scipy.spatial import distance
from scipy.stats import false_discovery_control

SCIPY_NAMES = {
    "cosine": "cosine",
    "euclidean": "euclidean",
    "manhattan": "cityblock",
    "canberra": "canberra",
    "braycurtis": "braycurtis",
    "correlation": "correlation",
}
LEXSHIFT, DATABASE = sys.argv[1:]


def lexshift(command: str, *args: str) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = json.loads(
        subprocess.check_output([LEXSHIFT, command, DATABASE, *args, "--format", "json"])
    )
    return rows


def check_ranking(con: duckdb.DuckDBPyConnection) -> None:
    printed = [(row["rank"], row["word"], row["score"]) for row in lexshift("rank", "--top", "0")]
    stored = con.sql("SELECT rank, word, score FROM changes WHERE rank IS NOT NULL ORDER BY score DESC, word")
    assert len(printed) > 100 and printed == stored.fetchall()


def check_distances(con: duckdb.DuckDBPyConnection) -> None:
    for metric, scipy_name in SCIPY_NAMES.items():
        rows = con.execute(
            f"""SELECT s.distance, {metric}_distance(a.vector, b.vector), a.vector, b.vector
                FROM scores s JOIN embeddings a USING (run, word) JOIN embeddings b USING (run, word)
                WHERE a.period = s.period_a AND b.period = s.period_b AND s.metric = ?""",
            [metric],
        ).fetchall()
        assert len(rows) > 100
        by_scipy = [getattr(distance, scipy_name)(a, b) for _, _, a, b in rows]
        np.testing.assert_allclose([row[0] for row in rows], by_scipy, atol=1e-9, err_msg=f"{metric} in Go")
        np.testing.assert_allclose([row[1] for row in rows], by_scipy, atol=1e-9, err_msg=f"{metric} by macro")
    assert con.sql("SELECT cosine_distance([0, 0], [1, 2]), canberra_distance([1, NULL], [1, 2])").fetchall() == [
        (None, None)
    ]


def check_q(con: duckdb.DuckDBPyConnection) -> None:
    p, q = zip(*con.sql("SELECT p, q FROM changes WHERE p IS NOT NULL").fetchall(), strict=True)
    np.testing.assert_allclose(q, false_discovery_control(p), rtol=1e-12)


def check_macros(con: duckdb.DuckDBPyConnection) -> None:
    for query in [
        "SELECT word, rank, count_a, note FROM word_changes('demo', ['mouse', 'unheard']) ORDER BY word",
        "SELECT rank, word, count FROM neighbours('demo', 'Mouse', '1950..1999', 10)",
        "SELECT period, word, gained, lost FROM neighbours_by_period('demo', 'mouse', 5)",
        "SELECT period, doc_id, position, uses, text FROM concordance('demo', 'mouse') ORDER BY doc_id, position",
        "SELECT round(max(typicality), 4) FROM concordance('demo', 'mouse')",
        "SELECT period, count, first_year, score, round(distance_from_first, 9), neighbours FROM trajectory('demo', 'suit')",
        "SELECT c.word, n.word AS near FROM changes c, neighbours(run, word, period_a, 1) n WHERE c.rank < 4 ORDER BY 1",
        "SELECT count(*), (SELECT count(*) FROM appearances) FROM turning_points",
        "SELECT count(*) FROM spelling_candidates('demo', min_similarity := -2)",
    ]:
        in_go = [tuple(row.values()) for row in lexshift("sql", query)]
        assert in_go and in_go == con.sql(query).fetchall(), query


def check_exports(con: duckdb.DuckDBPyConnection) -> None:
    stored = con.sql("SELECT word, vector FROM embeddings WHERE period = '1950..1999' ORDER BY position").fetchall()
    for name in ["word2vec", "word2vec-binary", "glove", "fasttext"]:
        with tempfile.TemporaryDirectory() as folder:
            path = f"{folder}/vectors"
            subprocess.check_call([LEXSHIFT, "export", DATABASE, path, "--period", "1950..1999", "--format", name])
            loaded = KeyedVectors.load_word2vec_format(path, binary="binary" in name, no_header=name == "glove")
        assert loaded.index_to_key == [word for word, _ in stored], name
        np.testing.assert_array_equal(loaded.vectors, [vector for _, vector in stored], err_msg=name)


def main() -> None:
    with duckdb.connect(DATABASE, read_only=True) as con:
        check_ranking(con)
        check_distances(con)
        check_q(con)
        check_macros(con)
        check_exports(con)
    print(f"DuckDB {duckdb.__version__} from Python agrees with lexshift, SciPy and gensim")


if __name__ == "__main__":
    main()
