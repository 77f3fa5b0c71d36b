"""Finding the program in an unpacked submission, and the commands that build and run it."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from machine.acceptance.grade.rubric import Language
from machine.acceptance.grade.sandbox import PYTHON
from machine.acceptance.grade.sources import SUFFIXES, SourceFile, needed_by, sources_in
from machine.acceptance.grade.unpacking import Unpacker, UnusableSubmission
from machine.base.faults import Location

JAVA = Language("java", "javac", at=Location("grade"))

_PYTHON = Language("", "python")
_CLASSES = ".classes"
_ZIPS_WITHIN_ZIPS, _MAINS_WEIGHED, _FILES_NAMED = 3, 30, 8
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_DOCUMENTS = (".zip", ".pdf", ".txt", ".md", ".doc", ".docx", ".html", ".png", ".jpg")


class Project(NamedTuple):
    """A program in a scratch folder. Its commands start in `folder`, and `note` is for the student."""

    language: Language
    folder: Path
    run: Sequence[str]
    build: Sequence[str] = ()
    environment: Mapping[str, str] = {}
    note: str = ""


def projects_in(unpacker: Unpacker, languages: Sequence[Language], reads_input: bool) -> list[Project]:
    """The programs of a submission, the likeliest first. Raises `UnusableSubmission` if it has none.

    With no `languages`, Java and Python are recognised. Zips are opened only while there is no program outside them.
    """
    root = unpacker.folder
    home, opened = root, set[Path]()
    for _ in range(_ZIPS_WITHIN_ZIPS):
        files = _files(root)
        zips = [path for path in files if path.suffix.lower() == ".zip" and path not in opened]
        if not zips or _has_a_program(root, files, languages):
            break
        opened.update(zips)
        unzipped = [file for path in zips for file in _files(unpacker.unzip(path))]
        home = _above_src(Path(os.path.commonpath([file.parent for file in unzipped] or [root])), root)
    if not _files(root):
        raise UnusableSubmission("The submission is empty.")
    if not languages:
        return _recognised(root, reads_input)
    if found := _language_of(root, languages):
        language, folder = found
        build = in_a_shell(language.build) if language.build else ()
        return [Project(language, folder if language.has else home, in_a_shell(language.run), build)]
    raise _no_program(root, "no " + " or ".join(f"`{one.has}`" for one in languages))


def in_a_shell(command: str) -> list[str]:
    """The words that have this system's shell run a command."""
    if sys.platform == "win32":
        words = [word.strip('"') for word in shlex.split(command, posix=False)]
        return [os.environ.get("COMSPEC", "cmd.exe"), "/d", "/c", "call", *words]
    return ["/bin/sh", "-c", command]


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _has_a_program(root: Path, files: Sequence[Path], languages: Sequence[Language]) -> bool:
    if not languages:
        return any(source.main for source in sources_in(root))
    found = _language_of(root, languages)
    return bool(found and (found[0].has or any(file.suffix.lower() not in _DOCUMENTS for file in files)))


def _language_of(root: Path, languages: Sequence[Language]) -> tuple[Language, Path] | None:
    """The language whose `has` matches in the shallowest folder, and that folder; or else the one with no `has`."""
    inner = sorted((path for path in root.rglob("*") if path.is_dir()), key=lambda path: (len(path.parts), path))
    for folder in (root, *inner):
        for language in languages:
            if not language.has or any(folder.glob(language.has)):
                return language, folder
    return None


def _above_src(folder: Path, root: Path) -> Path:
    """The project's folder, if `folder` is its `src` or lies in that; or else `folder`."""
    parts = folder.relative_to(root).parts
    return root.joinpath(*parts[: parts.index("src")]) if "src" in parts else folder


def _no_program(root: Path, lack: str) -> UnusableSubmission:
    names = [path.relative_to(root).as_posix() for path in _files(root)]
    listed = ", ".join(names[:_FILES_NAMED]) + (", and more" if len(names) > _FILES_NAMED else "")
    hint = " Of archives, only zips are opened." if any(name.endswith(_OTHER_ARCHIVES) for name in names) else ""
    return UnusableSubmission(f"No program was found: the submission has {lack}.{hint}\nIt holds {listed}.")


def _recognised(root: Path, reads_input: bool) -> list[Project]:
    sources = sources_in(root)
    mains = [source for source in sources if source.main] or [one for one in sources if one.path.suffix == ".py"]
    if not mains:
        has_sources = any(path.suffix in SUFFIXES for path in _files(root))
        raise _no_program(root, "no `main` method outside its tests" if has_sources else "no .java or .py file")
    programs = [needed_by(main, sources) for main in mains[:_MAINS_WEIGHED]]

    def unlikeliness(program: Sequence[SourceFile]) -> tuple[object, ...]:
        main = program[0]
        is_a_part = any(main in other and other[0] not in program for other in programs)
        suits = any(source.reads_input for source in program) == reads_input
        is_main = main.path.stem.strip("_").casefold() == "main"
        return not suits, is_a_part, -len(program), not is_main, len(main.path.parts), len(str(main.path))

    ranked = sorted(programs, key=unlikeliness)
    return [(_java if one[0].path.suffix == ".java" else _python)(one, root) for one in ranked]


def _java(program: Sequence[SourceFile], root: Path) -> Project:
    main = program[0]
    folder = _above_src(main.path.parent, root)
    packages = tuple(main.package.split(".")) if main.package else ()
    inner = main.path.parent.relative_to(root).parts
    source_root = root.joinpath(*inner[: -len(packages)]) if packages and inner[-len(packages) :] == packages else None
    source_root = source_root or main.path.parent
    folder = min(folder, source_root, key=lambda path: len(path.parts))
    jars = _relative(sorted(root.rglob("*.jar")), folder)
    # Only the files that the program uses are compiled: a unit test or a broken leftover must not stop it.
    build = ["javac", "-encoding", "UTF-8", "-nowarn", "-proc:none", "-sourcepath", _CLASSES, "-d", _CLASSES]
    build.append("-XDstringConcat=inline")  # each run then starts sooner
    build += ["-cp", os.pathsep.join([_CLASSES, *jars]), *_relative((source.path for source in program), folder)]
    resources = _relative([source_root, folder / "src/main/resources"], folder)
    run = ["java", "-cp", os.pathsep.join([_CLASSES, *resources, *jars]), main.main]
    return Project(JAVA, folder, run, build, note=_started_from(main, root))


def _python(program: Sequence[SourceFile], root: Path) -> Project:
    main = program[0].path
    folder, start = main.parent, _relative([main], main.parent)
    if re.search(r"^[ \t]*from +\.", program[0].text, re.M):
        folder = next(
            above for above in main.parents[1:] if above == root.parent or not (above / "__init__.py").exists()
        )
        start = ["-m", ".".join(main.relative_to(folder).with_suffix("").parts)]
    # An IDE puts the project's root on the path, wherever the script lies.
    above = _relative((path for path in main.parents if path.is_relative_to(root)), folder)
    build = [PYTHON, "-I", "-m", "py_compile", *_relative((source.path for source in program), folder)]
    environment = {"PYTHONPATH": os.pathsep.join(above)}
    return Project(_PYTHON, folder, [PYTHON, *start], build, environment, _started_from(program[0], root))


def _relative(paths: Iterable[Path], folder: Path) -> list[str]:
    """Paths from `folder`, none of which can pass for a flag."""
    names = (os.path.relpath(path, folder) for path in paths)
    return [os.path.join(os.curdir, name) if name.startswith(("-", "@")) else name for name in names]


def _started_from(main: SourceFile, root: Path) -> str:
    return f"The program was started from {main.path.relative_to(root).as_posix()}."
