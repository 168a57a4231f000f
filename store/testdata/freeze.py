"""Freeze the current format: a small database as a file and as SQL, and its rankings. A released format's files never change.

Usage: freeze.py LEXSHIFT
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
LEXSHIFT = Path(sys.argv[1]).resolve()


def lexshift(command: str, *args: str) -> str:
    return subprocess.run([LEXSHIFT, command, "a.duckdb", *args], check=True, stdout=subprocess.PIPE, text=True).stdout


def column(query: str) -> list[str]:
    return [str(*row.values()) for row in json.loads(lexshift("sql", query, "--format", "json"))]


def fill() -> None:
    Path("texts").mkdir()
    for year, place in {1880: "barn", 1890: "hay", 1980: "disk", 1990: "screen"}.items():
        Path(f"texts/{year}.txt").write_text(f"The mouse is by the {place}. The cow's by the barn. The disk is bye.")
    Path("gold.csv").write_text("word,graded,changed\nmouse,1,1\nbarn,0,0\ndisk,0.1,0\n")
    Path("spelling.csv").write_text("bye,by\n")
    lexshift("ingest", "texts")
    small = ["--split", "1900", "--dim", "2", "--min-count", "2", "--epochs", "1"]
    lexshift("train", *small, "--name", "words")
    network = ["--char-dim", "1", "--filters", "16", "--highways", "0", "--lstm-layers", "1", "--joint"]
    lexshift("train", *small, *network, "--method", "elmo", "--gold", "gold.csv", "--name", "uses")
    lexshift("eval", "gold.csv", "--run", "words")
    lexshift("annotate", "export", "sample.jsonl", "mouse", "--run", "words")
    uses = [json.loads(line) for line in Path("sample.jsonl").read_text().splitlines()]
    Path("ana.csv").write_text("id,sense\n" + "".join(f"{use['sentence_id']},{use['year'] // 100}\n" for use in uses))
    lexshift("annotate", "import", "ana.csv", "--run", "words")
    Path("texts/1990.txt").write_text("Another mouse.")
    lexshift("ingest", "texts", "--replace", "--spelling", "spelling.csv")
    Path("more").mkdir()
    for year in range(1890, 1910):
        place = "hay in the barn" if year < 1900 else "disk on the screen"
        Path(f"more/{year}.txt").write_text(
            f"The mouse of {year} is by the {place}. A mouse saw the {place} in {year}."
        )
    lexshift("ingest", "more", "--corpus", "more")
    entry = ["mouse", "--corpus", "more"]
    use = json.loads(lexshift("senses", *entry, "--model", "corpus", "--show", "uses", "--format", "json"))[0]
    lexshift("senses", *entry, "--name", "1=animal", "--label", f"{use['id']}=pet")


def main() -> None:
    fill()
    sql = HERE.parent.parent / "sql"
    lines = [path.read_text() for folder in ("migrations", "definitions") for path in sorted((sql / folder).glob("*"))]
    value = "coalesce('''' || replace(COLUMNS(*)::VARCHAR, '''', '''''') || '''', 'NULL')"
    for table in column("SELECT table_name FROM duckdb_tables() ORDER BY 1"):
        rows = column(f"SELECT '(' || concat_ws(', ', *COLUMNS(*)) || ')' FROM (SELECT {value} FROM {table})")
        if rows:
            lines.append(f"INSERT INTO {table} VALUES\n" + ",\n".join(rows).replace(str(Path.cwd()), "/study") + ";\n")
    name = "format" + column("FROM lexshift_format")[0]
    (HERE / f"{name}.sql").write_text("-- Frozen by freeze.py.\n\n" + "\n".join(lines))
    rankings = [f'"{run}": ' + lexshift("rank", "--run", run, "--format", "json") for run in ("words", "uses")]
    (HERE / f"{name}.json").write_text("{" + ",".join(rankings) + "}\n")
    lexshift("compact")
    (HERE / f"{name}.duckdb.gz").write_bytes(gzip.compress(Path("a.duckdb").read_bytes(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
