"""The transformer worker, with a real model. LEXSHIFT names the binary."""

import os
import subprocess
import sys
from pathlib import Path

import duckdb
import huggingface_hub
import numpy as np
import pytest
import torch
import transformers
from scipy.spatial.distance import cdist

sys.path.insert(0, str(Path(__file__).parents[1] / "training" / "internal" / "transformer"))
import worker

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def encoder(**changes):
    return worker.Encoder(**{"model": MODEL, "layers": [-1], "max_pieces": 32, "mark": False, "threads": 2, **changes})


def use(left, target, right):
    return {"text": left + target + right, "start": len(left), "end": len(left + target)}


def embed(model, *uses):
    return np.frombuffer(model.embed(list(uses)), dtype="<f4").reshape(len(uses), -1)


def states(text):
    with torch.no_grad():
        pieces = transformers.AutoTokenizer.from_pretrained(MODEL)(text, return_tensors="pt")
        return np.array(
            transformers.AutoModel.from_pretrained(MODEL)(**pieces, output_hidden_states=True).hidden_states
        )[:, 0]


def test_the_revision_is_the_commit_that_the_cache_names(tmp_path):
    snapshot = Path(huggingface_hub.hf_hub_download(MODEL, "config.json")).parent
    commit = (snapshot.parents[1] / "refs" / "main").read_text()
    assert len(commit) == 40
    assert encoder().facts["revision"] == commit
    assert worker.revision(str(snapshot)) == commit
    assert worker.revision(str(tmp_path)) is None


def test_the_targets_pieces_are_pooled_over_the_layers():
    text = use("𝔸 café, ", "snowboarding", " and more snowboarding.")
    pieces = encoder().tokenizer.tokenize(text["text"])
    first = 1 + pieces.index("snow")
    assert pieces[first] == "##boarding"
    want = states(text["text"])[[2, -1], first : first + 2].mean(axis=(0, 1))
    beside = use("a much longer sentence, which makes the other one padded, has the ", "word", " late in it")
    np.testing.assert_allclose(embed(encoder(layers=[2, -1]), text, beside)[0], want, atol=1e-4)


@pytest.mark.parametrize(("before", "after", "left", "right"), [(900, 900, 14, 15), (3, 900, 3, 26), (900, 0, 29, 0)])
def test_a_long_sentence_is_centred_on_the_target(before, after, left, right):
    got = embed(encoder(), use("up " * before, "bank", " down" * after))[0]
    np.testing.assert_allclose(got, states("up " * left + "bank" + " down" * right)[-1, 1 + left], atol=1e-4)


def test_a_model_with_marks_gets_them_and_is_pooled_whole(tmp_path):
    plain = encoder()
    plain.tokenizer.add_tokens(["<t>", "</t>"])
    plain.network.resize_token_embeddings(len(plain.tokenizer))
    plain.tokenizer.save_pretrained(tmp_path)
    plain.network.save_pretrained(tmp_path)
    marked = encoder(model=str(tmp_path))
    window = marked.window(**use("the ", "bank", " closes"))
    assert marked.tokenizer.convert_ids_to_tokens(window.pieces) == [
        "[CLS]",
        "the",
        "<t>",
        "bank",
        "</t>",
        "closes",
        "[SEP]",
    ]
    assert (window.start, window.end) == (0, 7)


def test_marks_that_are_not_single_tokens_are_split_like_any_text():
    marked = encoder(mark=True)
    assert "<t>" not in marked.tokenizer.get_vocab()
    want = states("the <t> bank </t> closes")[-1].mean(axis=0)
    np.testing.assert_allclose(embed(marked, use("the ", "bank", " closes"))[0], want, atol=1e-4)


def test_a_models_own_code_is_never_run(tmp_path):
    (tmp_path / "config.json").write_text(
        '{"model_type": "own", "auto_map": {"AutoConfig": "own.C", "AutoModel": "own.M"}}'
    )
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    encoder().tokenizer.save_pretrained(tmp_path)
    with pytest.raises(worker.Refusal, match="never runs"):
        encoder(model=str(tmp_path))
    assert not (tmp_path / "ran").exists()


def test_a_model_without_its_tokenizer_is_refused(tmp_path):
    encoder().network.save_pretrained(tmp_path)
    with pytest.raises(worker.Refusal, match="tokenizer"):
        encoder(model=str(tmp_path))


def test_refusals_say_what_to_do(tmp_path):
    with pytest.raises(worker.Refusal, match="layers 0 .* to 6"):
        encoder(layers=[7])
    with pytest.raises(worker.Refusal, match="cannot be loaded"):
        encoder(model=str(tmp_path))
    bare = subprocess.run(
        [sys.executable, "-S", worker.__file__],
        input='{"model": "", "layers": [], "max_pieces": 1, "mark": false, "threads": 1}\n',
        check=True,
        capture_output=True,
        text=True,
    )
    assert "-m pip install torch transformers" in bare.stdout


def test_the_command_finds_a_gained_sense_and_a_notebook_agrees(tmp_path):
    database, words = tmp_path / "demo.duckdb", tmp_path / "words.txt"
    words.write_text("mouse\nguitar\n")
    subprocess.run([os.environ["LEXSHIFT"], "demo", database], check=True)
    flags = ["--method", "transformer", "--model", MODEL, "--python", sys.executable, "--max-uses", "60", "--name", "t"]
    subprocess.run([os.environ["LEXSHIFT"], "train", database, "--split", "1950", "--words", words, *flags], check=True)
    with duckdb.connect(database, read_only=True) as con:
        assert con.sql("SELECT word FROM changes WHERE run = 't' AND changed").fetchall() == [("mouse",)]
        assert con.sql("SELECT count(*) > 0 FROM senses WHERE word = 'mouse' AND len(sentences) = 3").fetchall() == [
            (True,)
        ]
        a, b = (
            row[0] for row in con.sql("SELECT list(vector) FROM usages WHERE word = 'mouse' GROUP BY period").fetchall()
        )
        stored = dict(con.sql("SELECT metric, distance FROM scores WHERE run = 't' AND word = 'mouse'").fetchall())
        for name in ["cosine", "euclidean", "manhattan", "canberra", "braycurtis", "correlation"]:
            assert stored["apd_" + name] == pytest.approx(
                cdist(a, b, name.replace("manhattan", "cityblock")).mean(), rel=1e-6
            )
            by_macro = con.execute("SELECT apd(?, ?, ?)", [a[:5], b[:7], name]).fetchall()[0][0]
            assert by_macro == pytest.approx(
                cdist(a[:5], b[:7], name.replace("manhattan", "cityblock")).mean(), rel=1e-6
            )
        prototypes = cdist([np.mean(a, axis=0)], [np.mean(b, axis=0)], "cosine").item()
        assert [stored["prt"], con.execute("SELECT prt(?, ?)", [a, b]).fetchall()[0][0]] == pytest.approx(
            [prototypes] * 2, rel=1e-4
        )
