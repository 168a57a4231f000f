"""The real lexshift-small, through the command. LEXSHIFT names the binary."""

import itertools
import os
import subprocess
import sys

import duckdb
import numpy as np
import pytest

# For each word, three sentences in one sense and three in another.
TWO_SENSES = {
    "bank": [
        "She took her savings to the bank on Monday.",
        "The bank refused to lend him any more money.",
        "Two clerks of the bank were counting the day's deposits.",
        "We tied the boat to a willow on the bank.",
        "The river had risen above its left bank by morning.",
        "Children were fishing from the muddy bank of the stream.",
    ],
    "train": [
        "The night train to Vienna left an hour late.",
        "He missed the last train and slept at the station.",
        "A goods train rumbled over the bridge.",
        "It takes years to train a good surgeon.",
        "They train the recruits to march and to shoot.",
        "Her job is to train young teachers.",
    ],
    "plant": [
        "This plant needs shade and a great deal of water.",
        "The leaves of the plant turn red in autumn.",
        "She grew a rare plant from seed.",
        "Six hundred workers left the steel plant at noon.",
        "The company will close its plant in Ohio.",
        "The plant turns out forty engines a day.",
    ],
    "zug": [
        "Der Zug nach Berlin fährt um acht Uhr ab.",
        "Wir warteten am Bahnhof auf den Zug.",
        "Im Zug war kein Sitzplatz mehr frei.",
        "Geiz ist ein hässlicher Zug seines Charakters.",
        "Dieser Zug ihres Wesens gefiel mir am besten.",
        "Die Güte war der stärkste Zug in seinem Gemüt.",
    ],
    "ключ": [
        "Он повернул ключ в замке и открыл дверь.",
        "Я потерял ключ от квартиры.",
        "Хозяйка дала нам ключ от комнаты.",
        "Из-под камня бил холодный ключ.",
        "В лесу мы нашли ключ с чистой водой.",
        "Горячий ключ течёт с горы в озеро.",
    ],
    "café": [
        "Il boit son café sans sucre.",
        "Elle m'a versé une tasse de café brûlant.",
        "Ce café est trop amer pour moi.",
        "Nous nous sommes assis à la terrasse du café.",
        "Le café du coin ferme à minuit.",
        "Il est entré dans un café près de la gare.",
    ],
}
ONE_SENSE = {
    "winter": [
        "The winter of that year was long and hard.",
        "In winter the geese fly south.",
        "We laid in wood for the winter.",
        "Heating bills rose again last winter.",
        "The airline flies there only in winter.",
        "She spent one winter writing software.",
    ],
    "onkel": [
        "Mein Onkel war Schmied im Dorfe.",
        "Der Onkel schenkte ihr ein Pferd.",
        "Wir besuchten den Onkel am Sonntag.",
        "Ihr Onkel arbeitet bei einer Bank.",
        "Sein Onkel fliegt morgen nach Kanada.",
        "Ich habe meinen Onkel angerufen.",
    ],
}


def run(folder, name, *flags):
    """Return each word's score and unit vectors. Its first three sentences are of one period, and the others of a later one."""
    for word, sentences in {**TWO_SENSES, **ONE_SENSE}.items():
        lines = ["lemma\tgrouping\tidentifier\tcontext\tindexes_target_token"]
        for i, text in enumerate(sentences):
            start = text.lower().index(word)
            lines.append(f"{word}\t{1 + i // 3}\t{word}{i}\t{text}\t{start}:{start + len(word)}")
        (folder / "data" / word).mkdir(parents=True, exist_ok=True)
        (folder / "data" / word / "uses.csv").write_text("\n".join(lines) + "\n")
    database = folder.parent / f"{name}.duckdb"
    command = [
        os.environ["LEXSHIFT"],
        "run",
        database,
        folder,
        "--method",
        "transformer",
        "--min-count",
        "1",
        "--no-test",
    ]
    subprocess.run([*command, *flags], check=True)
    with duckdb.connect(database, read_only=True) as con:
        scores = dict(con.sql("SELECT word, score FROM changes").fetchall())
        rows = con.sql("SELECT word, list(vector ORDER BY period, doc_id) FROM usages GROUP BY word").fetchall()
    return scores, {word: np.array(vectors) / np.linalg.norm(vectors, axis=1, keepdims=True) for word, vectors in rows}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("small") / "uses"


@pytest.fixture(scope="module")
def small(folder):
    return run(folder, "small")


def share_in_order(vectors):
    """Return how often a pair in one sense is nearer than a pair in two, also where they are pairs of different words."""
    same, different = [], []
    for word, rows in vectors.items():
        for i, j in itertools.combinations(range(6), 2):
            (different if word in TWO_SENSES and i // 3 != j // 3 else same).append(rows[i] @ rows[j])
    return np.mean(np.array(same)[:, None] > np.array(different))


def test_uses_in_one_sense_lie_nearer_than_uses_in_two(small, folder):
    _, base = run(folder, "base", "--model", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    assert share_in_order(small[1]) >= 0.95
    assert share_in_order(small[1]) > share_in_order(base)


def test_a_new_sense_scores_higher_than_new_subjects(small):
    scores = small[0]
    assert min(scores[word] for word in TWO_SENSES) > max(scores[word] for word in ONE_SENSE)


def test_the_python_worker_merges_the_same_adapter(small, folder):
    _, python = run(folder, "python", "--python", sys.executable)
    _, exact = run(folder, "exact", "--bits", "32")
    for word, rows in python.items():
        assert (rows * exact[word]).sum(axis=1).min() >= 0.9999
        assert (rows * small[1][word]).sum(axis=1).mean() >= 0.995


def test_an_entry_parts_the_senses_and_fits_definitions_to_them(folder, small):
    database = folder.parent / "small.duckdb"
    defined = folder.parent / "defined.csv"
    defined.write_text(
        "word,sense,definition\nbank,shore,the land along a river\nbank,lender,an institution that lends money\n"
    )
    subprocess.run([os.environ["LEXSHIFT"], "senses", database], check=True)
    subprocess.run([os.environ["LEXSHIFT"], "senses", database, "--define", defined], check=True)
    with duckdb.connect(database, read_only=True) as con:
        senses = dict(con.sql("SELECT word, list(name ORDER BY title) FROM sense_uses GROUP BY word").fetchall())
    assert senses["bank"] == 3 * ["lender"] + 3 * ["shore"]
    for word in ["train", "plant"]:
        assert senses[word] == 3 * senses[word][:1] + 3 * senses[word][-1:]
        assert senses[word][0] != senses[word][-1]
    assert all(len(set(senses[word])) == 1 for word in ONE_SENSE)
