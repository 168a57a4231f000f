"""Write ../classes.txt, which records how Hugging Face's tokenizers treats every character.

Run it with the tokenizers package installed. It takes about a minute.
"""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tokenizers import normalizers, pre_tokenizers

SURROGATES = range(0xD800, 0xE000)
LOWEST_MARK = "\u0334"  # Its combining class is 1.
HIGHEST_MARK = "\u0345"  # Its combining class is 240.


def bert(option: str) -> Any:
    """Return a BertNormalizer with one option on."""
    names = ("clean_text", "handle_chinese_chars", "strip_accents", "lowercase")
    return normalizers.BertNormalizer(**{name: name == option for name in names})


def class_tests() -> list[Callable[[str], bool]]:
    """Return a test for each class, in the order of the constants in classes.go."""
    clean = bert("clean_text").normalize_str
    space = bert("handle_chinese_chars").normalize_str
    unaccent = bert("strip_accents").normalize_str
    unmark = normalizers.StripAccents().normalize_str
    nfd = normalizers.NFD().normalize_str
    nfkd = normalizers.NFKD().normalize_str
    bert_words = pre_tokenizers.BertPreTokenizer().pre_tokenize_str
    words = pre_tokenizers.Whitespace().pre_tokenize_str
    gpt2_words = pre_tokenizers.ByteLevel(add_prefix_space=False).pre_tokenize_str

    def is_non_starter(c: str) -> bool:
        marks = HIGHEST_MARK + c + LOWEST_MARK
        return bool(nfd(c) == c and nfd(marks) != marks)

    return [
        lambda c: clean(c) == "",
        lambda c: space(c) != c,
        lambda c: unaccent(c) == "",
        lambda c: unmark(c) == "",
        lambda c: len(bert_words(f"a{c}a")) == 3,
        lambda c: len(words(f"a{c}a")) == 1,
        lambda c: len(gpt2_words(f"a{c}")) == 1,
        lambda c: len(gpt2_words(f"1{c}")) == 1,
        lambda c: nfkd(c) != c,
        is_non_starter,
    ]


def main() -> None:
    """Write a line wherever a character differs from the one before."""
    tests = class_tests()
    lower = normalizers.Lowercase().normalize_str
    lines = [f"# Written by testdata/classes.py from tokenizers {version('tokenizers')}."]
    previous = None
    for code in range(0x110000):
        if code in SURROGATES:
            continue
        c = chr(code)
        bits = sum(1 << i for i, test in enumerate(tests) if test(c))
        distance = ord(lower(c)[0]) - code
        if (bits, distance) != previous:
            lines.append(f"{code:x} {bits:x} {distance:x}")
        previous = (bits, distance)
    path = Path(__file__).parent.parent / "classes.txt"
    path.write_text("\n".join(lines) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
