"""lexshift finds the words whose meaning changed between periods of a corpus.

    study = lexshift.open("speeches.duckdb")
    study.run("speeches/", split=1900)
    study.explain("record")

A study's methods are the program's commands, and their keywords its flags.
"""

import os

from lexshift.program import Error, UsageError
from lexshift.results import Figure, Tables
from lexshift.study import Study

__all__ = ["Error", "Figure", "Study", "Tables", "UsageError", "open"]


def open(path: str | os.PathLike[str]) -> Study:
    """Return the study in a database file, which need not exist yet. There is nothing to close."""
    return Study(path)
