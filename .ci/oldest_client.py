"""Read every table and view, and call every stored macro, in the oldest DuckDB that the manual promises to work.

Each must give what it gives in lexshift sql. Usage: oldest_client.py LEXSHIFT
"""

import json
import math
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import duckdb

LEXSHIFT = sys.argv[1]

# A macro is called with these values, by the names of its parameters. One with a new name fails the check until it is here.
ARGUMENTS = {
    "a": "[1.0, 2.0, 4.0]",
    "b": "[3.0, 1.0, 2.0]",
    "v": "[1.0, 2.0, 4.0]",
    "vectors": "[[1.0, 2.0], [3.0, 1.0]]",
    "field": "'Author Name'",
    "meta": """'{"author name": "Ana"}'::JSON""",
    "metric": "'canberra'",
    "run": "'words'",
    "word": "'Mouse'",
    "words": "['mouse', 'unheard']",
    "period": "'1900..1949'",
    "period_a": "'1900..1949'",
    "period_b": "'1950..1998'",
    "sentences": "'_all_sentences'",
    "reach": "2",
    "unit": "'year'",
    "k": "3",
    "every": "2",
    "count": "3",
    "count_a": "3",
    "count_b": "0",
    "uses": "3",
    "min_count": "5",
    "params": """'{"min_count": 5, "models": ["one"]}'::JSON""",
    "rule": """'{"max_q": 0.05, "min_score": 4}'::JSON""",
    "q": "0.01",
    "score": "5",
    "distance": "0.5",
    "mean": "0.2",
    "sd": "0.1",
    "text": "'colour'",
    "pairs": """'[["ou", "o"]]'::JSON""",
    "tokens": "'a field mouse ran'",
    "phrases": "['field mouse']",
    "query": "'The mou*,c?w, Radar'",
    "corpus": "'main'",
    "regex": "false",
    "always_read": "true",
    "sums": "[6.0, 5.0, 30.0, 600.0, 400.0, 3100.0, 62000.0]",
}

# These macros need other values, or have optional parameters, which an old client takes only by name.
SETS = "[[1.0, 2.0], [3.0, 1.0]], [[2.0, 2.0], [0.0, 1.0]]"
ITEM = {
    "counts": {"1900..1949": 5, "1950..1998": 0},
    "uses": [{"doc_id": doc_id, "position": 1, "place": 2, "words": ["cow", "m*", "hay"]} for doc_id in range(1, 6)],
}
OWN_ARGUMENTS = {
    "apd": f"{SETS}, 'canberra'",
    "prt": SETS,
    "_has_phrase": "['two', 'field', 'mice'], [['field'], ['mouse', 'mice']]",
    "_attested": "[['words', 'mouse'], ['words', 'field mouse']]",
    "_masked": "['a', 'b', 'c', 'd', 'e'], [[1, 2, 0], [3, 4, 2]]",
    "_before_use": "repeat('două ', 2000), 5000",
    "_passage": "repeat('două ', 2000), 5000, 5004",
    "_passage_shift": "repeat('două ', 2000), 5000",
    "concordance": "'words', 'Mouse', period := '1900..1949', every := 2",
    "collocates": "'words', 'Mouse', period_a := '1900..1949', reach := 2, unit := 'year', every := 1",
    "_collocates_in": f"'_all_sentences', 'words', '', NULL, NULL, 1, NULL, 1, item := '{json.dumps(ITEM)}'",
    "neighbours": "'words', 'Mouse', '1900..1949', 3, min_count := 5",
    "neighbours_by_period": "'words', 'Mouse', 3, min_count := 5",
    "trajectory": "'words', 'Mouse', k := 3",
    "search_forms": "'m.* c(ow|ode)', corpus := 'main', regex := true",
    "search_sentences": "'Mouse *, colo*r'",
    "search_frequency": "'Mouse,radar', every := 20, unit := 'year'",
    "sense_frequency": "'Mouse', every := 20",
    "sense_sentences": "'uses', 'Mouse', 2",
    "spelling_candidates": "'words', min_similarity := -2",
}


def lexshift(*args: str | Path) -> str:
    return subprocess.check_output([LEXSHIFT, *args], text=True)


def make_database(folder: Path) -> Path:
    """Train a run of each kind on texts in which mouse changes its topic, colour its spelling, and radar appears."""
    chance, rows = random.Random(1), ["year,text"]
    for year in range(1900, 2000, 2):
        farm, office = ["cow", "barn", "hay", "goat", "fence"], ["disk", "screen", "wire", "code", "chip"]
        topics = (
            [[*farm, "mouse"], [*office, "colour"]] if year < 1950 else [farm, [*office, "color", "mouse", "radar"]]
        )
        sentences = (f"The {' '.join(chance.choices(chance.choice(topics), k=5))}." for _ in range(12))
        notice = "This notice is printed again in every one of the later years." if year >= 1950 else ""
        rows.append(f"{year},{' '.join(sentences)} {notice}")
    database, texts, words = folder / "a.duckdb", folder / "texts.csv", folder / "words.txt"
    texts.write_text("\n".join(rows) + "\n")
    words.write_text("mouse\ncow\n")
    lexshift("ingest", database, texts)
    small = ["train", str(database), "--split", "1950", "--dim", "8", "--epochs", "2"]
    lexshift(*small, "--name", "words", "--min-score", "0.1")
    lexshift(*small, "--name", "uses", "--method", "elmo", "--filters", "16", "--negative", "8", "--words", words)
    sample, answers = folder / "sample.jsonl", folder / "ana.csv"
    lexshift("annotate", database, "export", sample, "mouse", "--uses", "3")
    uses = [json.loads(line) for line in sample.read_text().splitlines()]
    answers.write_text("id,sense\n" + "".join(f"{use['sentence_id']},{use['year'] // 50}\n" for use in uses))
    lexshift("annotate", database, "import", answers)
    lexshift("senses", database, "mouse", "--model", "corpus")
    return database


def query_for(kind: str, name: str, parameters: list[str]) -> str:
    if kind in ("table", "view"):
        return f"FROM {name}"
    unknown = [parameter for parameter in parameters if parameter not in ARGUMENTS]
    if unknown and name not in OWN_ARGUMENTS:
        sys.exit(f"{name} has the parameters {unknown}; give them values in {__file__}")
    call = f"{name}({OWN_ARGUMENTS.get(name) or ', '.join(ARGUMENTS[parameter] for parameter in parameters)})"
    return f"FROM {call}" if kind == "table_macro" else f"SELECT {call} AS value"


def alike(a: Any, b: Any) -> bool:
    """Whether two values of JSON are equal but for the rounding of 32-bit sums."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(alike(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(alike, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-5)
    return bool(a == b)


def fault_of(con: duckdb.DuckDBPyConnection, database: Path, kind: str, query: str) -> str | None:
    as_json = f"SELECT to_json(t)::VARCHAR AS row FROM (FROM ({query}) ORDER BY ALL) t"
    want = [json.loads(row["row"]) for row in json.loads(lexshift("sql", database, as_json, "--format", "json"))]
    if kind != "table" and want in ([], [{"value": None}]):
        return "gives nothing, and so shows nothing; give it data or other arguments"
    try:
        got = [json.loads(row[0]) for row in con.sql(as_json).fetchall()]
    except duckdb.Error as error:
        return str(error)
    if len(got) != len(want):
        return f"{len(got)} rows, and {len(want)} in lexshift"
    return next((f"{a}, and in lexshift {b}" for a, b in zip(got, want, strict=True) if not alike(a, b)), None)


def main() -> None:
    page = Path(__file__).parents[1] / "docs/reference/sql.md"
    promise = re.search(r"DuckDB (\d[\d.]*\d) or later", page.read_text())
    if not promise or promise[1] != duckdb.__version__:
        sys.exit(f"this is DuckDB {duckdb.__version__}, which is not the oldest that docs/reference/sql.md names")
    with tempfile.TemporaryDirectory() as folder:
        database = make_database(Path(folder))
        with duckdb.connect(str(database), read_only=True) as con:
            stored = con.sql("""
                SELECT 'table', table_name, [] FROM duckdb_tables()
                UNION ALL SELECT 'view', view_name, [] FROM duckdb_views() WHERE NOT internal
                UNION ALL SELECT function_type, function_name, parameters FROM duckdb_functions() WHERE NOT internal
            """).fetchall()
            assert {kind for kind, _, _ in stored} == {"table", "view", "macro", "table_macro"}
            queries = [(kind, query_for(kind, name, parameters)) for kind, name, parameters in stored]
            faults = [f"{query}: {fault}" for kind, query in queries if (fault := fault_of(con, database, kind, query))]
    if faults:
        sys.exit("\n".join(faults))
    print(f"DuckDB {duckdb.__version__} agrees with lexshift on all {len(stored)} tables, views and macros")


if __name__ == "__main__":
    main()
