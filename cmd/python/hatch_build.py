"""Put the lexshift program into the wheel: one that Go builds now, or the one that LEXSHIFT_PROGRAM names.

LEXSHIFT_VERSION is the version of a release, and LEXSHIFT_PLATFORM the wheel's tag if the program is for another system.
"""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

__version__ = os.environ.get("LEXSHIFT_VERSION", "0.1.0-dev")


class ProgramHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        program = Path(os.environ.get("LEXSHIFT_PROGRAM") or self.build())
        platform = os.environ.get("LEXSHIFT_PLATFORM") or sysconfig.get_platform().replace("-", "_").replace(".", "_")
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
