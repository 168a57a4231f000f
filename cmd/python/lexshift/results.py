"""What commands return: DataFrames, several of them together, and figures."""

import html
import json
import os
import re
from pathlib import Path
from typing import Any

import pandas as pd

# The pandas type for each type of SQL. Whole numbers and booleans can be missing too.
_TYPES = {
    r"U?(TINY|SMALL)INT|U?INTEGER|BIGINT|HUGEINT": "Int64",
    r"UBIGINT": "UInt64",
    r"FLOAT|DOUBLE|DECIMAL\(.*\)": "float64",
    r"BOOLEAN": "boolean",
    r"VARCHAR|UUID|ENUM(\(.*\))?": "string",
    r"DATE|TIMESTAMP(_\w+)?": "datetime64[us]",
}


def _column(values: list[Any], sql_type: str) -> "pd.Series[Any]":
    """Return the values under their pandas type, or as they are if it cannot hold them, as with a date BC."""
    column: pd.Series[Any] = pd.Series(values, dtype=object)
    for pattern, name in _TYPES.items():
        if re.fullmatch(pattern, sql_type):
            try:
                return pd.Series(values, dtype=name)
            except (ValueError, TypeError, OverflowError):
                break
    return column


class Tables(dict[str, pd.DataFrame]):
    """The tables of a command that gives several, by name. tables["changes"] and tables.changes are the same."""

    def __init__(self) -> None:
        super().__init__()
        self.titles: dict[str, str] = {}

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in self:
            raise AttributeError(f"there is no table {name}; choose from {', '.join(self)}")
        return self[name]

    def __repr__(self) -> str:
        return "\n\n".join(f"{self.titles.get(key) or key}\n{table}" for key, table in self.items() if len(table))

    def _repr_html_(self) -> str:
        parts = []
        for key, table in self.items():
            if key == "summary" and "summary" in table.columns:
                parts.append("<p>" + re.sub(r"\*([^*]+)\*", r"<i>\1</i>", html.escape(table["summary"][0])) + "</p>")
            elif len(table):
                parts.append(f"<h4>{html.escape(self.titles.get(key) or key)}</h4>{_as_html(table)}")
        # The classes keep a notebook from reading text between dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _as_html(table: pd.DataFrame) -> str:
    """Return a table without its empty columns and those that only a program needs, with the word marked in each text."""
    hidden = ["char_start", "char_end", "doc_id", "position", "meta", "source"]
    shown = table.dropna(axis="columns", how="all").drop(columns=hidden, errors="ignore")
    rows = [f"<tr>{''.join(f'<th>{html.escape(str(name))}</th>' for name in shown)}</tr>"]
    for row in table.to_dict("records"):
        rows.append(f"<tr>{''.join(_cell(row, name) for name in shown)}</tr>")
    return f"<table>{''.join(rows)}</table>"


def _cell(row: dict[Any, Any], name: Any) -> str:
    value = row[name]
    if name == "text" and isinstance(value, str) and not pd.isna(row.get("char_end")):
        start, end = int(row["char_start"]), int(row["char_end"])
        before, word, after = (html.escape(part) for part in (value[:start], value[start:end], value[end:]))
        return f'<td style="text-align: left">{before}<mark>{word}</mark>{after}</td>'
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return "<td></td>"
    return f"<td>{html.escape(f'{value:.3g}' if isinstance(value, float) and abs(value) < 1000 else str(value))}</td>"


def parse(output: str) -> pd.DataFrame | Tables | None:
    """Return what a command printed under --format frames: nothing, its one table, or its several."""
    tables = Tables()
    for number, line in enumerate(filter(None, output.split("\n")), 1):
        frame = json.loads(line)
        key = frame["key"] or str(number)
        columns = enumerate(zip(frame["columns"], frame["types"] or (), strict=True))
        tables[key] = pd.DataFrame({name: _column([row[i] for row in frame["rows"]], t) for i, (name, t) in columns})
        tables.titles[key] = frame["title"]
    if list(tables) == ["1"]:
        return tables["1"]
    return tables or None


class Figure:
    """A figure, which a notebook shows where it stands."""

    def __init__(self, content: bytes, extension: str) -> None:
        self.content, self.extension = content, extension.lower()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the figure as it was drawn. For another format, give plot a file."""
        if Path(path).suffix.lower() != self.extension:
            raise ValueError(f"this figure is {self.extension}; for {path}, give that file to plot")
        Path(path).write_bytes(self.content)

    def __repr__(self) -> str:
        return f"<lexshift figure, {self.extension}>"

    def _repr_svg_(self) -> str | None:
        return self.content.decode() if self.extension == ".svg" else None

    def _repr_png_(self) -> bytes | None:
        return self.content if self.extension == ".png" else None
