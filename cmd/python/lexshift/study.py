"""A database, with the program's commands as its methods."""

import csv
import datetime
import difflib
import hashlib
import inspect
import io
import json
import keyword
import os
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from lexshift import program, results


def _python_name(name: str) -> str:
    """Return the name of a command or a flag in Python: min-count is min_count, and import is import_."""
    name = name.replace("-", "_")
    return name + "_" if keyword.iskeyword(name) else name


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | pd.DataFrame)


def _plain(value: Any) -> object:
    """Return a value as JSON can hold it: a collection as a list, what is missing as None, and a date as text."""
    if _is_list(value):
        return [_plain(item) for item in value]
    if pd.isna(value):
        return None
    value = value.item() if hasattr(value, "item") else value
    return value if isinstance(value, bool | int | float | str) else str(value)


def _day(value: object) -> object:
    """Return a date or a time as its day in ISO form, and any other value as it is."""
    return value.isoformat()[:10] if isinstance(value, datetime.date) else value


class Study:
    """A lexshift database. Each call runs the program, which holds the file only while it needs to."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().absolute()

    def __repr__(self) -> str:
        return f"lexshift.open({str(self.path)!r})"

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *map(_python_name, program.commands())})

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """Return the method for a command, with its flags as keywords and its help as the docstring."""
        commands = {} if name.startswith("_") else {_python_name(c): c for c in program.commands()}
        if name not in commands:
            raise AttributeError(f"lexshift has no command {name}; it has {', '.join(commands)}")
        command = program.commands()[commands[name]]

        def method(*arguments: object, **flags: object) -> pd.DataFrame | results.Tables | None:
            return self._call(command["name"], arguments, flags)

        keywords = (_python_name(flag["name"]) for flag in command["flags"])
        parameters = [inspect.Parameter("arguments", inspect.Parameter.VAR_POSITIONAL)]
        parameters += [inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None) for key in keywords]
        method.__name__, method.__doc__ = name, command["help"]
        vars(method)["__signature__"] = inspect.Signature(parameters)
        return method

    def sql(self, query: str, parameters: Mapping[str, object] | None = None, **flags: object) -> Any:
        """Run SQL, and return a DataFrame, or Tables for several results. write=True lets it change the database.

        The parameters are the values of $names in the query: study.sql("FROM changes WHERE word = $w", {"w": word}).
        """
        if parameters:
            flags["param"] = [f"{name}:={json.dumps(_plain(value))}" for name, value in parameters.items()]
        return self._call("sql", ["-"], flags, query)

    def plot(self, figure: str, file: str | os.PathLike[str] | None = None, **flags: object) -> results.Figure:
        """Draw a figure, which a notebook shows. A file that ends in .svg, .png or .pdf gets it too."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(file or Path(folder, "figure.svg"))
            self._call("plot", [figure, path], flags, unsaid="" if file else "Wrote ")
            return results.Figure(path.read_bytes(), path.suffix)

    def _call(
        self, name: str, arguments: Iterable[object], flags: Mapping[str, object], text: str = "", unsaid: str = ""
    ) -> pd.DataFrame | results.Tables | None:
        command = program.commands()[name]
        known = {_python_name(flag["name"]): flag for flag in command["flags"]}
        words = [name, *(["--format=frames"] if command["prints_tables"] else [])]
        for key, value in flags.items():
            if key not in known:
                advice = "".join(f"; did you mean {near}?" for near in difflib.get_close_matches(key, known, 1))
                raise TypeError(f"{_python_name(name)}() has no keyword {key}{advice}")
            if value is not None:
                words += [f"--{known[key]['name']}={text}" for text in self._values(known[key], value)]
        words += ["--", str(self.path)]
        for argument in arguments:
            words += self._argument(name, argument)
        return results.parse(program.run(words, text, echo=not command["prints_tables"], unsaid=unsaid))

    def _argument(self, command: str, value: Any) -> list[str]:
        if isinstance(value, pd.DataFrame):
            if command not in ("ingest", "run", "eval", "annotate"):
                raise TypeError(
                    f"{_python_name(command)}() takes no DataFrame here; for words, give its column of them"
                )
            return [self._saved(value, as_texts=command in ("ingest", "run"))]
        if _is_list(value) and len(value := list(value)) == 0:
            raise ValueError("the list is empty, and without it the command would take all words or none")
        return [str(item) for item in value] if _is_list(value) else [str(value)]

    def _values(self, flag: program.Flag, value: Any) -> list[str]:
        """Return each value to give a flag: one, or several if the flag is repeated for them."""
        if isinstance(value, pd.DataFrame):
            return [self._saved(value)]
        if not _is_list(value):
            return [str(value).lower() if isinstance(value, bool) else str(value)]
        items = [str(item).lower() if isinstance(item, bool) else str(item) for item in value]
        if not items:
            raise ValueError(f"{_python_name(flag['name'])} is an empty list; give it an item, or leave it out")
        if flag["value"] == "FILE":
            return [self._saved(pd.DataFrame({"word": items}))]
        if flag["type"] == "stringSlice":  # which reads its value as a line of CSV
            line = io.StringIO()
            csv.writer(line, lineterminator="").writerow(items)
            return [line.getvalue()]
        return items if flag["repeats"] else [",".join(items)]

    def _saved(self, frame: pd.DataFrame, *, as_texts: bool = False) -> str:
        """Save a DataFrame beside the database and return its path.

        Its content names its folder, so that the same call twice adds nothing, and a report's commands can read it again.
        """
        if any(name is not None and name not in frame for name in frame.index.names):
            frame = frame.reset_index()
        frame = frame.convert_dtypes()  # so that a year is 1901 and not 1901.0 where another is missing
        for name in frame:
            if frame[name].dtype.kind == "M" or frame[name].dtype == object:
                frame[name] = frame[name].astype(object).map(_day, na_action="ignore")
        if as_texts:
            content = frame.to_json(orient="records", lines=True, force_ascii=False, default_handler=str).encode()
        else:
            content = frame.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").encode()
        folder = self.path.with_name(self.path.name + ".inputs") / hashlib.sha256(content).hexdigest()[:10]
        path = folder.with_name(folder.name.translate(_LETTERS)) / ("frame.jsonl" if as_texts else "frame.csv")
        if not path.exists():
            self._write_input(path, content)
        return str(path)

    def _write_input(self, path: Path, content: bytes) -> None:
        """Write a file in a folder of DB.inputs, whole or not at all, and with the database's mode.

        DB.inputs is private at first. The program gives it the database's mode and group whenever it opens that.
        """
        path.parent.parent.mkdir(mode=0o700, exist_ok=True)
        path.parent.mkdir(exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}.tmp")
        draft.write_bytes(content)
        if self.path.exists():
            mode = self.path.stat().st_mode & 0o666 | 0o600
            may_enter = (mode & 0o444) >> 2
            draft.chmod(mode)
            path.parent.chmod(mode | may_enter)
        draft.replace(path)


# Digits in a file's name could be taken for a year.
_LETTERS = str.maketrans("0123456789", "ghijklmnop")
