"""The installed package, on small texts."""

import datetime
import inspect
import os
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

import lexshift

SMALL = {"dim": 8, "epochs": 2, "min_tokens": 1, "count_reprints": True}


def texts():
    draw = random.Random(1)
    rows = []
    for year in range(1900, 2000, 2):
        topics = [["cow", "barn", "hay", "field", "goat"], ["disk", "screen", "wire", "code", "file"]]
        topics[year >= 1950].append("mouse")
        sentences = (" ".join(draw.choices(draw.choice(topics), k=7)) + " in a café." for _ in range(30))
        rows.append({"text": " ".join(sentences), "date": pd.Timestamp(year, 3, 4), "author": f'<b>"{year % 3}'})
    return pd.DataFrame(rows)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = lexshift.open(tmp_path_factory.mktemp("ș t") / "a.duckdb")
    study.ingest(texts())
    study.train(split=1950, name="one", **SMALL)
    return study


def test_a_frame_is_ingested_once_with_its_dates_and_fields(study):
    study.ingest(texts())
    documents = study.sql("SELECT date, meta->>'author' AS author FROM documents ORDER BY date")
    assert list(documents.date) == list(texts().date) and list(documents.author) == list(texts().author)


def test_old_dates_and_missing_values(tmp_path):
    study = lexshift.open(tmp_path / "old.duckdb")
    days = [datetime.date(1650, 3, 4), datetime.date(1969, 12, 31)]
    study.ingest(pd.DataFrame({"text": ["One old text.", "Another one."], "date": days}))
    assert list(study.sql("SELECT date FROM documents ORDER BY 1").date.dt.date) == days
    values = {"a": pd.NA, "b": float("nan"), "c": {"x"}}
    assert study.sql("SELECT $a IS NULL AND $b IS NULL AND $c = ['x'] AS same", values).same[0]


def test_a_second_frame_needs_its_annotator_who_can_be_removed(study, tmp_path):
    study.annotate("export", tmp_path / "a.jsonl", "mouse", uses=2, run="one")
    answers = pd.read_json(tmp_path / "a.jsonl", lines=True)[["sentence_id"]]
    study.annotate("import", answers.assign(sense="a"))
    with pytest.raises(lexshift.Error, match="doubtful who judged"):
        study.annotate("import", answers.assign(sense="b"))
    result = study.annotate("import", answers.assign(sense="b"), annotator="frame")
    assert set(result["agreement"].annotators) == {1}
    assert not result["change"].moved[0]
    assert "no share differs" in result["change"].note[0]
    assert list(result["senses"].uses) == [2, 2]

    result = study.annotate("import", answers.assign(sense="b+c"), annotator="frame")
    assert list(result["senses"].uses) == [1, 1, 1, 1]
    with pytest.raises(lexshift.Error, match="would remove 4 judgments by frame"):
        study.annotate("remove", "frame")
    study.annotate("remove", "frame", force=True)
    assert study.sql("FROM judgments").empty


def test_an_edited_frame_takes_the_place_of_the_first(tmp_path):
    study = lexshift.open(tmp_path / "edited.duckdb")
    study.ingest(texts())
    edited = texts().iloc[:-1].copy()
    edited.loc[3, "text"] = "A corrected text."
    with pytest.raises(lexshift.Error, match="has changed since it was ingested"):
        study.ingest(edited)
    study.ingest(edited, replace=True)
    assert list(study.sql("SELECT date FROM documents ORDER BY date").date) == list(edited.date)

    shifted = edited.iloc[1:]
    study.ingest(shifted, replace=True)
    assert list(study.sql("SELECT date FROM documents ORDER BY date").date) == list(shifted.date)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_saved_frames_take_the_mode_of_the_database(tmp_path, mode):
    study = lexshift.open(tmp_path / "private.duckdb")
    study.ingest(pd.DataFrame({"year": [1990], "text": ["Saved before the database was closed to others."]}))
    study.path.chmod(mode)
    study.ingest(pd.DataFrame({"year": [1991], "text": ["Saved after that."]}))
    inputs = tmp_path / "private.duckdb.inputs"
    assert [path.stat().st_mode & 0o666 for path in [inputs, *inputs.rglob("*")]] == [mode] * 5


def test_documents_can_be_removed(tmp_path):
    study = lexshift.open(tmp_path / "posts.duckdb")
    study.ingest(pd.DataFrame({"id": ["a", "b", "c"], "year": [1990, 1991, 1992], "text": ["One.", "Two.", "Three."]}))
    study.drop(document=["frame.jsonl#a", "frame.jsonl#c"])
    assert list(study.sql("SELECT year FROM documents").year) == [1991]


def test_columns_have_their_types_even_without_values(study):
    ranking = study.rank(run="one", words=["Mouse", "unheard"])
    assert list(ranking.word) == ["mouse", "unheard"] and ranking["rank"][0] == 1 and ranking["rank"].isna()[1]
    for table in ranking, study.rank(run="one", cause=["name", "reprint"]):
        types = table.dtypes.astype(str)
        assert list(types[["rank", "score", "changed", "cause", "onset"]]) == [
            "Int64",
            "float64",
            "boolean",
            "string",
            "Int64",
        ]
    row = study.sql(
        "SELECT 1.0::DOUBLE a, 'nan'::DOUBLE b, 1.50 c, [1, 2] d, 'NA' e, 9007199254740993 f, DATE '0044-03-15 (BC)' g"
    ).iloc[0]
    assert (
        row.a == 1
        and pd.isna(row.b)
        and (row.c, row.d, row.e, row.f, row.g) == (1.5, [1, 2], "NA", 9007199254740993, "0044-03-15 (BC)")
    )


def test_a_query_a_training_and_a_query(study):
    before = study.sql("SELECT count(*) AS n FROM runs").n[0]
    study.train(like="one", seed=[2, 3], name="grid")
    assert study.sql("SELECT count(*) AS n FROM runs").n[0] == before + 2


def test_text_stays_text(study):
    odd = "'; --\n\u2028$x"
    row = study.sql("SELECT $t AS t, len($all) AS n", {"t": odd, "all": pd.Series(["a", "b"])}).iloc[0]
    assert (row.t, row.n) == (odd, 2)
    with pytest.raises(lexshift.Error, match='"--help" does not occur|"help" does not occur'):
        study.explain("--help")
    shown = study.info(run="one", by="author")
    assert '<b>"0' in set(shown.value)
    assert "&lt;b&gt;" in study.sql("FROM documents LIMIT 1; SELECT '<b>'")._repr_html_()


def test_a_query_counts_as_one_word(study, capsys):
    explained = study.explain("mouse,cow")
    assert set(explained.forms.form) == set(explained.changes.word) == {"mouse", "cow"}
    assert explained.periods["count"].sum() == explained.forms.uses.sum()
    assert set(study.uses("mou.e|cow", regex=True, show="random").word) == {"mou.e|cow"}
    assert "mou.e|cow matches 2 forms" in capsys.readouterr().err


def test_errors_carry_the_programs_message(study):
    with pytest.raises(lexshift.Error, match="did you mean mouse"):
        study.explain("mouze")
    with pytest.raises(lexshift.UsageError, match="--dim 1 is out of range"):
        study.train(dim=1)
    with pytest.raises(TypeError, match="did you mean min_count"):
        study.train(mincount=1)


def test_methods_and_keywords_come_from_the_program(study):
    assert {"import_", "annotate", "report"} <= set(dir(study))
    assert {"from_", "all_pairs"} <= set(
        inspect.signature(study.rank).parameters
    ) and "lexshift rank" in study.rank.__doc__


def test_counts_come_as_frames(study):
    curves = study.frequency(["mouse", "cow"], every=50)
    assert list(curves["query"].unique()) == ["mouse", "cow"]
    assert (curves.low <= curves.per_million).all() and (curves.per_million <= curves.high).all()
    mouse = study.keywords(split=1950, top=0).set_index("word").loc["mouse"]
    assert [mouse.count_a, mouse.count_b] == list(curves["count"][:2])


def test_evidence_and_figures_show_inline(study, tmp_path):
    evidence = study.explain("mouse", run="one")
    assert evidence.changes.q[0] < 0.05 and "<mark>mouse</mark>" in evidence._repr_html_()
    assert evidence._repr_html_().index("<i>mouse</i>") < 100
    assert "<svg" in study.plot("frequency", word=["mouse", "cow"], run="one")._repr_svg_()
    assert study.plot("distances", tmp_path / "a.png")._repr_png_() == (tmp_path / "a.png").read_bytes()


@pytest.fixture
def interruptible():
    """Heed Ctrl-C as a notebook does, also where the tests run as a background job, which ignores it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_a_training_shows_progress_and_can_be_interrupted(study, monkeypatch, interruptible):
    class Interrupting:
        def write(self, text):
            if text.startswith("Period 1950"):
                threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()

        def flush(self):
            pass

    monkeypatch.setattr(sys, "stderr", Interrupting())
    with pytest.raises(KeyboardInterrupt):
        study.train(split=1950, dim=500, epochs=10000, name="endless")
    assert "endless" not in set(study.sql("FROM runs", write=True, wait=0).run)
    assert subprocess.run(["pgrep", "-f", "name=endless"], capture_output=True, check=False).returncode == 1


def test_the_notebook_runs(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[3] / "docs" / "examples" / "notebook.ipynb", as_version=4)
    check = 'assert set(meanings.word) == {"broadcast", "cloud", "consumption", "mouse", "suit", "virus"} and len(runs) == 2'
    notebook.cells.append(nbformat.v4.new_code_cell(check))
    for _ in range(2):  # people run a notebook again
        NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/svg+xml" in data for data in shown) and any(
        "<mark>" in data.get("text/html", "") for data in shown
    )


def test_an_entry_is_made_labelled_and_asked_about(tmp_path):
    study = lexshift.open(tmp_path / "senses.duckdb")
    study.ingest(texts())
    uses = study.senses("mouse", model="corpus", show="uses", top=0)
    labels = uses[["id"]].assign(sense=["device" if year >= 1950 else "animal" for year in uses.year])
    study.annotate("import", labels)
    devices = int((uses.year >= 1950).sum())

    entry = study.senses("mouse", name="device=pointer").set_index("sense")
    assert list(entry.loc["device", ["name", "uses", "first_year", "onset"]]) == ["pointer", devices, 1950, 1950]
    assert len(study.concordance("mouse", sense="pointer")) == devices
    assert list(study.frequency("mouse", sense="pointer", every=50)["count"]) == [0, devices]
    assert list(study.when("mouse", sense="animal").kind) == ["fades"]
    study.train(split=1950, **SMALL)
    assert list(study.relate("mouse", sense="pointer", to="disk").uses > 0)[:2] == [False, True]
    assert set(study.contrast("mouse", sense="pointer", by="author").word) == {"mouse (device: pointer)"}
    assert list(study.info().entries.word) == ["mouse"]
    study.drop(entry="mouse", force=True)
    with pytest.raises(lexshift.Error, match="has no entry"):
        study.frequency("mouse", sense=1)
