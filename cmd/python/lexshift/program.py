"""Finding the lexshift program, asking it for its commands, and running one."""

import functools
import importlib.metadata
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from typing import IO, TypedDict


class Error(Exception):
    """A command failed. The message is the program's own."""


class UsageError(Error):
    """A command was given something that is wrong whatever the files hold."""


class Flag(TypedDict):
    name: str
    type: str
    value: str
    repeats: bool


class Command(TypedDict):
    name: str
    arguments: str
    help: str
    prints_tables: bool
    flags: list[Flag]


@functools.cache
def path() -> str:
    """Return the program that was installed with this package, unless the variable LEXSHIFT names another."""
    if named := os.environ.get("LEXSHIFT"):
        return named
    try:
        files = importlib.metadata.files("lexshift") or []
    except importlib.metadata.PackageNotFoundError:
        files = []
    for file in files:
        if file.name in ("lexshift", "lexshift.exe") and os.path.isfile(str(file.locate())):
            return os.path.normpath(str(file.locate()))
    raise Error("the lexshift program is missing; install the package again, or name the program in LEXSHIFT")


@functools.cache
def commands() -> dict[str, Command]:
    """Return the program's own description of each command, by name."""
    described: list[Command] = json.loads(run(["help", "--format", "json"]))
    return {command["name"]: command for command in described}


def run(arguments: Sequence[str], text: str = "", *, echo: bool = False, unsaid: str = "") -> str:
    """Run the program with a text as its input, and return its output, or with echo print that as it comes.

    Its notes and progress go to sys.stderr meanwhile, but for those that begin as unsaid does.
    An interruption stops it, and leaves the database whole.
    """
    # Files take the input and the output, so that no full pipe can hold the program up while its notes are read.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output:
        given.write(text.encode())
        given.seek(0)
        # In a group of its own it gets an interruption once, from here. A second would end it before it has tidied up.
        with subprocess.Popen(
            [path(), *arguments],
            stdin=given,
            stdout=subprocess.PIPE if echo else output,
            stderr=subprocess.STDOUT if echo else subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as process:
            try:
                message = _pass_on(process.stdout or process.stderr, unsaid)
                status = process.wait()
            except BaseException:
                _stop(process)
                raise
        if status != 0:
            message = message or f"lexshift ended with the status {status}, perhaps for lack of memory"
            raise (UsageError if status == 2 else Error)(message)
        output.seek(0)
        return output.read().decode(errors="replace")


def _pass_on(notes: IO[str] | None, unsaid: str) -> str:
    """Print the notes until the program ends, and return the message of an error that they end with, if any."""
    message = ""
    for line in notes or ():
        if message or line.startswith("lexshift: "):
            message += line
        elif not (unsaid and line.startswith(unsaid)):
            print(line, end="", file=sys.stderr, flush=True)
    return message.removeprefix("lexshift: ").rstrip()


def _stop(process: "subprocess.Popen[str]") -> None:
    """Ask the program to end and wait for it, so that it no longer holds the file. Kill it if that fails."""
    try:
        process.send_signal(getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT))
        process.communicate(timeout=30)
    except (OSError, subprocess.TimeoutExpired, KeyboardInterrupt):
        process.kill()
        process.wait()
