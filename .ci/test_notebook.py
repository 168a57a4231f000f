"""Execute docs/notebook.ipynb on the demo's database. LEXSHIFT names the binary."""

import os
import subprocess
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def test_the_notebook_finds_the_planted_words_and_lets_go_of_the_file(tmp_path):
    lexshift = os.environ["LEXSHIFT"]
    subprocess.run([lexshift, "demo", "demo.duckdb"], cwd=tmp_path, check=True)
    notebook = nbformat.read(Path(__file__).parent.parent / "docs" / "notebook.ipynb", as_version=4)
    checks = f"""
import subprocess
assert set(changed.word) == {{"broadcast", "cloud", "consumption", "mouse", "suit", "virus"}}
assert set(use.who) == {{"a", "b", "c"}} and lines.text.str.contains(word).all()
subprocess.run([{lexshift!r}, "drop", DATABASE, "demo"], check=True)
"""
    notebook.cells.append(nbformat.v4.new_code_cell(checks))
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    assert "image/png" in notebook.cells[-2].outputs[0].data
