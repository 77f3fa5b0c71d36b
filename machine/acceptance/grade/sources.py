"""What a Java or Python source file declares and uses, read from its text alone, so that a broken file is read too."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from machine.base.files import text_of

SUFFIXES = (".java", ".py")

_LARGEST, _MOST_SOURCES = 2**20, 1000
_NAME = re.compile(r"[\w$]+")
_JAVA_TEXT = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|\'(?:\\.|[^\'\\\n])\'', re.S)
_JAVA_OUTLINE = re.compile(r"[{};]|\bpublic\b|\bvoid\s+main\s*\(|\b(?:class|interface|enum|record)\s+([\w$]+)")
_JAVA_PACKAGE = re.compile(r"\bpackage\s+([\w$.]+)\s*;")
_JAVA_TEST = re.compile(r"@(?:[\w.]+\.)?(?:Parameterized)?Test\b|\bextends\s+TestCase\b")
_PYTHON_IMPORT = re.compile(r"^[ \t]*(?:from|import)\b(?:[^\n(]*\([^)]{0,2000}\)|.*)", re.M)
_PYTHON_ACTS = re.compile(r"^(?:if|while|for|try|with)\b|^[\w.]+\(", re.M)
_PYTHON_TEST = re.compile(r"test_.*|.*_tests?|tests?|conftest|setup")
_PYTHON_ENCODING = re.compile(rb"(?:.*\n)?[ \t]*#.*coding[:=]")
_INPUT = re.compile(r"\bSystem\s*\.\s*(?:in|console)\b|\bIO\.readln\b|\b(?:file)?input\s*\(|\bstdin\b|\bcmdloop\b")


class SourceFile(NamedTuple):
    """A source file that is no unit test. `main` is the class or module to start, if the file can be started.

    The `text` of a Java file lacks its comments and strings.
    """

    path: Path
    text: str
    declares: frozenset[str]
    uses: frozenset[str]
    main: str = ""
    package: str = ""

    @property
    def reads_input(self) -> bool:
        """Whether it seems to read standard input."""
        return bool(_INPUT.search(self.text))


def sources_in(folder: Path) -> list[SourceFile]:
    """The sources of a scratch folder. Each is saved again as UTF-8, and a Java file under its public type's name."""
    found = []
    for path in sorted(folder.rglob("*"), key=lambda path: (len(path.parts), path)):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix in SUFFIXES and not is_hidden and path.is_file() and path.stat().st_size <= _LARGEST:
            found.append((_java if path.suffix == ".java" else _python)(path, _saved_as_utf8(path)))
    return [source for source in found if source][:_MOST_SOURCES]


def needed_by(main: SourceFile, sources: Sequence[SourceFile]) -> list[SourceFile]:
    """`main` and all that it uses, at any remove. Of several copies of a class or module, the nearest is taken."""
    near_first = sorted(sources, key=lambda one: (-_shared_depth(one.path, main.path), *_how_like_a_copy(one)))
    needed, declared = [main], {(main.package, name) for name in main.declares}
    for user in needed:
        for other in (one for one in near_first if one.path.suffix == main.path.suffix):
            is_wanted = any((other.package, name) not in declared for name in other.declares & user.uses)
            if is_wanted and (other.package == user.package or other.package in user.text):
                needed.append(other)
                declared.update((other.package, name) for name in other.declares)
    return needed


def _shared_depth(path: Path, other: Path) -> int:
    return len(Path(os.path.commonpath([path, other])).parts)


def _how_like_a_copy(source: SourceFile) -> tuple[int, bool]:
    return len(source.path.parts), not source.path.stem.isidentifier()


def _saved_as_utf8(path: Path) -> str:
    data = path.read_bytes()
    if path.suffix == ".py" and _PYTHON_ENCODING.match(data):
        return text_of(data)
    try:
        text = text_of(data, "strict")
    except UnicodeDecodeError:  # Eclipse on Windows saves this, and javac there reads it
        text = data.decode("cp1252", "replace")
    path.write_bytes(text.encode())
    return text


def _java(path: Path, text: str) -> SourceFile | None:
    code = _JAVA_TEXT.sub(" ", text)
    if _JAVA_TEST.search(code):
        return None
    package = found[1] if (found := _JAVA_PACKAGE.search(code)) else ""
    types = list(_top_level_types(code))
    for name in [name for name, is_public, _ in types if is_public][:1]:
        # Browsers and learning systems rename files, and javac insists on the name.
        if len(name) < 50 and not path.with_stem(name).exists():
            path = path.rename(path.with_stem(name))
    main = next((name or path.stem for name, _, has_main in types if has_main), "")
    declares = frozenset({path.stem, *(name for name, _, _ in types)})
    uses = frozenset(_NAME.findall(text if "forName" in code else code))
    return SourceFile(path, code, declares, uses, f"{package}.{main}" if package and main else main, package)


def _top_level_types(code: str) -> Iterator[tuple[str, bool, bool]]:
    """Each type's name, whether it is public, and whether it has a `main` method. Code outside any has no name."""
    depth, follows_public = 0, False
    name, is_public, has_main = "", False, False
    for token in _JAVA_OUTLINE.finditer(code):
        depth += (token[0] == "{") - (token[0] == "}")
        if token[1] and not depth:
            yield name, is_public, has_main
            name, is_public, has_main = token[1], follows_public, False
        has_main |= token[0].startswith("void")
        follows_public = token[0] == "public"
    yield name, is_public, has_main


def _python(path: Path, text: str) -> SourceFile | None:
    if _PYTHON_TEST.fullmatch(path.stem) and re.search(r"\b(?:unittest|pytest|setuptools|def test)", text):
        return None
    uses = frozenset(_NAME.findall(" ".join(_PYTHON_IMPORT.findall(text))))
    name = path.parent.name if path.stem == "__init__" else path.stem
    return SourceFile(path, text, frozenset({name}), uses, name if _PYTHON_ACTS.search(text) else "")
