"""Put the lexshift program into the wheel: one that Go builds now, or the one that LEXSHIFT_PROGRAM names.

LEXSHIFT_VERSION is the version of a release, and LEXSHIFT_PLATFORM the wheel's tag for a program that was built
to run on other machines.
"""

import os
import shutil
import struct
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

__version__ = os.environ.get("LEXSHIFT_VERSION", "0.1.0-dev")

# What the header of a program for macOS (64-bit Mach-O) holds.
MACH_O_MAGIC = b"\xcf\xfa\xed\xfe"
MACH_O_PROCESSORS = {0x01000007: "x86_64", 0x0100000C: "arm64"}
LC_BUILD_VERSION = 0x32


def platform_of(program: Path) -> str:
    """Return the wheel's tag for a program that this machine's own compiler has built.

    On Linux that is a tag such as linux_x86_64, which promises nothing about other machines. On macOS it comes from
    the program, since Python's own tag may name an older system than the program needs, and both kinds of processor.
    """
    with program.open("rb") as file:
        magic, processor, commands = struct.unpack("<4sI8xI12x", file.read(32))
        if magic != MACH_O_MAGIC:
            return sysconfig.get_platform().replace("-", "_").replace(".", "_")
        for _ in range(commands):
            kind, size = struct.unpack("<II", file.read(8))
            command = file.read(size - 8)
            if kind == LC_BUILD_VERSION:
                (oldest_major,) = struct.unpack_from("<6xH", command)
                return f"macosx_{oldest_major}_0_{MACH_O_PROCESSORS[processor]}"
    raise SystemExit(f"{program} does not say which macOS it needs. Give the wheel's tag in LEXSHIFT_PLATFORM.")


class ProgramHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        program = Path(os.environ.get("LEXSHIFT_PROGRAM") or self.build())
        platform = os.environ.get("LEXSHIFT_PLATFORM") or platform_of(program)
        build_data["shared_scripts"][str(program.absolute())] = program.name
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def build(self) -> Path:
        if shutil.which("go") is None:
            raise SystemExit("lexshift needs Go and a C/C++ compiler to be built. Install them, or install a wheel.")
        program = Path(self.scratch.name, "lexshift.exe" if os.name == "nt" else "lexshift")
        linking = f"-ldflags=-s -w -X lexshift/internal/version.release={__version__}"
        subprocess.run(["go", "build", linking, "-o", program, "./cmd/lexshift"], cwd=self.root, check=True)
        return program

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
