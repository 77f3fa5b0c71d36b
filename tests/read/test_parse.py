"""Stage 1: text to nodes with marks, and back."""

import pytest

from machine.base import bundled
from machine.base.faults import Faults, RuleError
from machine.language.read.parse import parse
from machine.language.read.write import write


def read(text):
    faults = Faults()
    node = parse(text, "f.yaml", faults)
    faults.stop_on_errors()
    return node


@pytest.mark.parametrize("word", ["on", "no", "010", "1e3", "0x1F", "1_000", "12:30", "2024-01-01", ".inf"])
def test_a_scalar_stays_as_written(word):
    document = read(f"{word}: {word}")
    assert list(document.entries) == [word]
    assert document.text(word) == word


def test_every_node_knows_its_line_and_column():
    item = read("a: 1\nb:\n  c: [x, yy]").mapping("b").scalars("c")[1]
    assert (item.at.file, item.at.line, item.at.column, item.at.source) == ("f.yaml", 3, 10, "  c: [x, yy]")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("a: one two", (1, 8)),
        ('a: "one two"', (1, 9)),
        ("a: >\n  one\n  and two\n", (3, 7)),
        ("a: | # note\n  one\n\n  two\n", (4, 3)),
        ("a: one\n    two", (2, 5)),
    ],
)
def test_a_word_inside_a_scalar_is_placed(text, place):
    scalar = read(text).scalar("a")
    at = scalar.place(scalar.text.index("two"))
    assert (at.line, at.column) == place


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a: 1\na: 2", 2, "duplicate key `a`, first on line 1"),
        ("a: &x 1", 1, "anchors"),
        ("a: 1\nb: *x", 2, "aliases"),
        ("a: !!python/object/apply:os.system [ls]", 1, "tags are not allowed"),
        ("a: ! done", 1, "tags are not allowed"),
        ("a:\n\tb: 1", 2, "indented with a tab"),
        ("a:\n\u00a0\u00a0b: 1", 2, "no-break"),
        ("a: “hello”", 1, "curly quotes"),
        ("a: “Score: {n}”", 1, "curly quotes"),
        ("a: 1\n---\nb: 2", 2, "second YAML document"),
        ("a: {card} played", 1, "starts with `{` needs quotes"),
        ("a: Score: {n}", 1, "`: ` in it needs quotes"),
        ("a: [move(card, discard)]", 1, "a comma ends it"),
        ("a: {when: f(x, y)}", 1, "a comma ends it"),
        ('a: "open\nb: 1', 1, "not valid YAML"),
        ("a: [1, 2\nb: 3", 2, "opened on line 1"),
        ("a: b\x1b[0m", 1, "control character"),
        ('a: "\\e[31m"', 1, "control character"),
        ('a: "\\ud800"', 1, "control character"),
        ('b: 1\na: "\\UFFFFFFFF"', 2, "not valid YAML"),
        ("```yaml\na: 1\n```", 1, "Delete the lines with ```"),
        ("a:\u00a01\nb: [2]", 2, "no-break space after it"),
        ("a:\n    b: 1\n  c: [2]", 3, "Check the indentation"),
        pytest.param(f"- if {'x' * 1100}: y", 1, "1,024 characters", id="a long key"),
        ("[a]: 1", 1, "a key must be a name"),
    ],
)
def test_a_trap_is_named_at_its_line(text, line, words):
    with pytest.raises(RuleError) as refusal:
        read(text)
    assert refusal.value.line == line
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "text", ["{card} won", "a: b", "#1", "it's", '"', "Zoë ♥", "one\ntwo", " x ", "[a]", "- x", "\\"]
)
def test_written_text_reads_back(text):
    document = read("a: x")
    entry = document.entries["a"]
    document.entries["a"] = entry._replace(value=type(entry.value)(text, entry.value.at))
    assert read(write(document)).scalar("a").text == text


def flat(node):
    if hasattr(node, "entries"):
        return node.at, [(flat(entry.key), flat(entry.value)) for entry in node.entries.values()]
    return (node.at, list(map(flat, node.items))) if hasattr(node, "items") else vars(node)


@pytest.mark.parametrize("path", (bundled.games() | bundled.house_rules()).values(), ids=lambda path: path.stem)
def test_both_parsers_read_the_bundled_files_alike(path):
    text = path.read_text(encoding="utf-8")
    assert flat(parse(text, "f", Faults(), trusted=True)) == flat(parse(text, "f", Faults()))
