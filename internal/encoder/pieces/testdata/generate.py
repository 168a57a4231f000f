"""Write tiny tokenizers into tokenizers/, and what Hugging Face's tokenizers makes of some texts into expected/.

Run it with the tokenizers package installed.
"""

import base64
import json
import random
import struct
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer, pre_tokenizers

Json = dict[str, Any]

SENTENCES = [
    "",
    " ",
    "The cats sat on the mat.",
    "unable",  # Under Unigram, the greedy split is "▁una b l e" and the best is "▁un able".
    "  it's the  cat,\tthey'll say\r\n12 mats ",
    "Café cafe\u0301 ﬁne ſat İt ΟΣ",
    "the <mask> sat<mask>on  <mask>  [end]  cat scat cat_ CAT",
    "\x01\x01the ｃat… 中文猫 ☃☃ 👩\u200d👧",
    "a\u0301\u0323 \u1112\u1161\u11ab 한 e\u0344 \u0f73",
    "a" + "\u0301\u0323" * 17,
    "catscatscatscats aaaaa ``on''",
    "e\u0301\u0301 <unk><unk>☃ \u2e43 \u1df8 \ua7cb",  # The last three are newer than some tables of tokenizers.
]
FRAGMENTS = ["the", "cat", "sat", "un", "able", "'s", "'ll", "<mask>", "[end]", "<s>", "##", "  ", "\r\n"]
FRAGMENTS += list("   aaeEst1.'\t\0\x01\xa0\u3000\u200b\ufffd\u0301\u0323éﬁſİ…ｃ▁中한☃")
WORDS = ["the", "cat", "sat", "mat", "on", "un", "una", "able", "at", "aa", "ca", "fi"]
LETTERS = list("abcefilmnostyé.,'1中\u0301")
RULES = {"\x01": "", "\t": " ", "\xa0": " ", "ﬁ": "fi", "ſ": "s", "…": "...", "ｃ": "c", "e\u0301": "é"}


def chars_map(rules: dict[str, str]) -> str:
    """Compile rules into SentencePiece's double-array trie and the replacements that it points to."""
    units = {0: 0}
    bases: set[int] = set()
    replacements = bytearray()

    def place(position: int, tails: dict[bytes, str]) -> None:
        labels = sorted({tail[0] for tail in tails})  # The label 0 ends a key.
        base = 1
        while base in bases or any(base ^ label in units for label in labels):
            base += 1
        bases.add(base)
        units[position] |= (position ^ base) << 10
        units.update({base ^ label: label for label in labels})
        for label in labels:
            if label == 0:
                units[position] |= 1 << 8
                units[base] = 1 << 31 | len(replacements)
                replacements.extend(tails[b"\0"].encode() + b"\0")
            else:
                place(base ^ label, {tail[1:]: new for tail, new in tails.items() if tail[0] == label})

    place(0, {old.encode() + b"\0": new for old, new in rules.items()})
    count = (max(units) | 0xFF) + 1
    trie = struct.pack(f"<{count}I", *(units.get(i, 0) for i in range(count)))
    return base64.b64encode(struct.pack("<I", len(trie)) + trie + replacements).decode()


def numbered(tokens: list[str]) -> dict[str, int]:
    return {token: i for i, token in enumerate(dict.fromkeys(["<s>", "</s>", "<unk>", *tokens]))}


def word_piece() -> Json:
    stems = WORDS + LETTERS
    vocab = numbered(stems + ["##" + stem for stem in stems])
    return {"unk_token": "<unk>", "continuing_subword_prefix": "##", "max_input_chars_per_word": 12, "vocab": vocab}


def bpe(old: bool) -> Json:
    merges = ["a t", "h e", "Ġ t", "Ġt he", "c at", "Ġ cat", "a a", "aa a", "Ġ Ġ", "Ã ©", "' s", "Ġ s", "Ġs at", "l l"]
    vocab = numbered(sorted(pre_tokenizers.ByteLevel.alphabet()) + [merge.replace(" ", "") for merge in merges])
    if old:
        return {"dropout": None, "continuing_subword_prefix": "", "vocab": vocab, "merges": merges}
    return {"type": "BPE", "vocab": vocab, "merges": [merge.split() for merge in merges]}


def unigram() -> Json:
    rng = random.Random(1)
    scores = {"<s>": 0.0, "</s>": 0.0, "<unk>": 0.0, "▁": -2.5}
    scores |= {token: rng.uniform(-9, -6) for token in LETTERS + WORDS + ["▁" + word for word in WORDS]}
    return {"unk_id": 2, "vocab": list(scores.items())}


def part(kind: str, **options: Any) -> Json:
    return {"type": kind, **options}


def added(content: str, *flags: str) -> Json:
    names = ("special", "single_word", "lstrip", "rstrip", "normalized")
    return {"id": 0, "content": content} | {name: name in flags for name in names}


def tokenizer(model: Json, normalizers: list[Json], splitters: list[Json], processor: Json | None) -> Json:
    return {
        "version": "1.0",
        "added_tokens": [
            added("<s>", "special"),
            added("<mask>", "special", "lstrip"),
            added("[end]", "rstrip", "normalized"),
            added("sat", "single_word", "normalized"),
        ],
        "normalizer": part("Sequence", normalizers=normalizers) if normalizers else None,
        "pre_tokenizer": splitters[0] if len(splitters) == 1 else part("Sequence", pretokenizers=splitters),
        "post_processor": processor,
        "model": model,
    }


def tokenizers() -> dict[str, Json]:
    """Return tokenizers that between them have every component, by name."""
    ends = {"cls": ["<s>", 0], "sep": ["</s>", 1]}
    slots = [("SpecialToken", "<s>"), ("Sequence", "A"), ("SpecialToken", "</s>")]
    single = [{kind: {"id": name, "type_id": 0}} for kind, name in slots]
    specials = {name: {"id": name, "ids": [i], "tokens": [name]} for i, name in enumerate(["<s>", "</s>"])}
    template = part("TemplateProcessing", single=single, pair=single, special_tokens=specials)
    roberta = part("RobertaProcessing", trim_offsets=True, add_prefix_space=False, **ends)
    uncased = part("BertNormalizer", clean_text=True, handle_chinese_chars=True, strip_accents=None, lowercase=True)
    bert_split = part("BertPreTokenizer")
    plain_bytes = part("ByteLevel", add_prefix_space=False, trim_offsets=True)
    prefixed_bytes = plain_bytes | {"add_prefix_space": True}
    precompiled = part("Precompiled", precompiled_charsmap=chars_map(RULES))
    metaspace = part("Metaspace", replacement="▁")
    old_metaspace = metaspace | {"add_prefix_space": True, "str_rep": "▁"}
    tidy = [
        part("Replace", pattern={"String": "``"}, content='"'),
        part("Replace", pattern={"Regex": r"\s{2,}|[\n\r\t]"}, content=" "),
        part("Strip", strip_left=False, strip_right=True),
    ]
    fold = [part("NFKD"), part("StripAccents"), part("Lowercase"), part("Strip", strip_left=True, strip_right=True)]
    return {
        "bert": tokenizer(word_piece(), [uncased], [bert_split], template),
        "bert-cased": tokenizer(
            part("WordPiece", **word_piece()),
            [uncased | {"lowercase": False}],
            [bert_split],
            part("BertProcessing", **ends),
        ),
        "folded": tokenizer(word_piece(), fold, [part("Whitespace")], None),
        "roberta": tokenizer(bpe(old=True), [], [plain_bytes], roberta),
        "prefix-space": tokenizer(
            bpe(old=False), [part("NFC")], [prefixed_bytes], part("Sequence", processors=[prefixed_bytes, template])
        ),
        "one-word": tokenizer(bpe(old=False), [part("NFD")], [plain_bytes | {"use_regex": False}], None),
        "xlm-r": tokenizer(unigram(), [precompiled], [part("WhitespaceSplit"), old_metaspace], template),
        "camembert": tokenizer(
            part("Unigram", **unigram()), [precompiled, *tidy], [metaspace | {"prepend_scheme": "always"}], roberta
        ),
        "first": tokenizer(unigram(), [part("NFKC")], [metaspace | {"prepend_scheme": "first", "split": False}], None),
    }


def main() -> None:
    """Write each tokenizer, and a line for each text: the text, and the id, start and end of each piece."""
    rng = random.Random(1)
    texts = SENTENCES + ["".join(rng.choices(FRAGMENTS, k=8)) for _ in range(30)]
    folder = Path(__file__).parent
    for name, description in tokenizers().items():
        path = folder / "tokenizers" / f"{name}.json"
        path.write_text(json.dumps(description, ensure_ascii=False) + "\n", encoding="utf-8")
        loaded = Tokenizer.from_file(str(path))
        lines = []
        for text in texts:
            encoding = loaded.encode(text, add_special_tokens=False)
            pieces = [f"{i}:{start}-{end}" for i, (start, end) in zip(encoding.ids, encoding.offsets, strict=True)]
            lines.append(json.dumps([text, " ".join(pieces)]) + "\n")
        (folder / "expected" / f"{name}.jsonl").write_text("".join(lines), encoding="ascii")


if __name__ == "__main__":
    main()
