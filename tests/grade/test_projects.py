"""Java and Python projects as students hand them in, found and built with no command given."""

from pathlib import Path

import pytest
from classroom import JAVA, PYTHON, feedback, grade, lay_out, needs_java, needs_sandbox, scores, zipped

from machine.acceptance.grade.projects import projects_in
from machine.acceptance.grade.unpacking import Unpacker, UnusableSubmission

pytestmark = pytest.mark.usefixtures("in_scratch")

HELLO = 'class Hello { public static void main(String[] a) { System.out.println("Hello"); } }'
JUNIT = "package game; import org.junit.*; public class MainTest { @Test public void works() { new Main(); } }"
ECLIPSE = {
    "Crazy Eights/.project": "",
    "Crazy Eights/bin/game/Main.class": "stale",
    "Crazy Eights/src/module-info.java": "module game { requires junit; }",
    "Crazy Eights/src/game/Main.java": ("package game;\r\nimport game.text.*; // Zoë\r\n" + JAVA)
    .replace('"Welcome"', "Words.grüße")
    .encode("cp1252"),
    "Crazy Eights/src/game/text/Words.java": "\ufeffpackage game.text;"
    ' public class Words { public static String grüße = "Welcome"; }',
    "Crazy Eights/src/game/MainTest.java": JUNIT,
    "Crazy Eights/src/game/Unfinished.java": "package game; class Unfinished {",
    "Crazy Eights/src/Hello.java": HELLO,
    "__MACOSX/Crazy Eights/src/game/._Main.java": b"\0\5",
}


def likeliest(files):
    unpacker = Unpacker(Path("work/submission").resolve())
    lay_out(unpacker.folder, files)
    return projects_in(unpacker, [], reads_input=True)[0]


@pytest.mark.parametrize(
    ("files", "main", "compiled"),
    [
        (ECLIPSE, "game.Main", ["src/game/Main.java", "src/game/text/Words.java"]),
        ({"ann lee (1).java": JAVA}, "Main", ["Main.java"]),
        ({"Main.java": JAVA, "Main (1).java": JAVA, "old/Main.java": JAVA}, "Main", ["Main.java"]),
        ({"Main.java": JAVA, "backup.zip": "damaged"}, "Main", ["Main.java"]),
        ({"Main.java": "package a.b;" + JAVA}, "a.b.Main", ["Main.java"]),
        ({"lab/src/main/java/a/Main.java": "package a;" + JAVA}, "a.Main", ["src/main/java/a/Main.java"]),
        (
            {"Game.java": "class Card {} /* class A { */ " + JAVA.replace("public class", "class")},
            "Main",
            ["Game.java"],
        ),
        ({"Game.java": "void main() { IO.readln(); }"}, "Game", ["Game.java"]),
        (
            {
                "new/Main.java": JAVA + "class Table { Deck deck; }",
                "new/Cards.java": "class Deck { void main() {} }",
                "a/Deck.java": "class Deck {}",
            },
            "Main",
            ["Main.java", "Cards.java"],
        ),
    ],
)
def test_the_main_class_is_found_with_only_what_it_uses(files, main, compiled):
    project = likeliest(files)
    assert project.run[-1] == main
    assert [Path(word).as_posix() for word in project.build if word.endswith(".java")] == compiled


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"src/": ""}, "is empty"),
        ({"a.zip": zipped({})}, "no .java or .py file"),
        ({"work.rar": ""}, "only zips are opened"),
        ({"bin/Main.class": ""}, "no .java or .py file.\nIt holds bin/Main.class"),
        ({"Card.java": "class Card { /* void main() */ }", "MainTest.java": JUNIT}, "no `main` method"),
    ],
)
def test_a_submission_with_no_program_is_told_what_it_lacks(files, said):
    with pytest.raises(UnusableSubmission, match=said):
        likeliest(files)


@needs_java
@pytest.mark.parametrize(
    "flags", [pytest.param((), marks=needs_sandbox), pytest.param(("--no-sandbox",), marks=pytest.mark.sweep)]
)
def test_an_eclipse_project_in_a_zip_builds_and_an_empty_folder_has_a_row(flags):
    assert grade({"Zoë Roy/lab 2.zip": zipped(ECLIPSE), "nobody/": ""}, *flags).returncode == 0
    assert scores() == {"nobody": "0", "Zoë Roy": "2"}
    assert "started from lab 2/Crazy Eights/src/game/Main.java" in feedback("Zoë Roy")


@needs_java
@needs_sandbox
@pytest.mark.sweep
def test_java_in_other_shapes():
    welcome = 'new java.util.Scanner(Main.class.getResourceAsStream("/welcome.txt")).next()'
    files = {
        "single file.java": JAVA,
        "maven/src/main/java/a/Main.java": "package a;" + JAVA.replace('"Welcome"', welcome),
        "maven/src/main/resources/welcome.txt": "Welcome",
        "broken/Main.java": JAVA.replace('"Welcome");', '"Welcome")'),
        "broken/Hello.java": HELLO,
    }
    grade(files)
    assert scores() == {"broken": "0", "maven": "2", "single file": "2"}
    assert "Main.java:3: error: ';' expected" in feedback("broken")


@pytest.mark.sweep
@pytest.mark.parametrize("flags", [pytest.param((), marks=needs_sandbox), ("--no-sandbox",)])
def test_python_in_its_usual_shapes(flags):
    play = "def play():\n" + "".join(f"    {line}\n" for line in PYTHON.splitlines())
    files = {
        "one file.py": f"# Zoë\n{PYTHON}exit()".encode("cp1252"),
        "modules/lab/game.py": play,
        "modules/lab/start here.py": "import game\nif __name__ == '__main__':\n    game.play()",
        "modules/lab/test_game.py": "import unittest, game\nunittest.main()",
        "modules/lab/venv/pyvenv.cfg": "",
        "modules/lab/venv/main.py": "input()",
        "package/eights/__init__.py": "",
        "package/eights/__main__.py": "from .game import play\nplay()",
        "package/eights/game.py": play,
        "rooted/src/main.py": "from src.game import play\nplay()",
        "rooted/src/game.py": play,
        "two/main.py": "input()",
        "two/second try.py": PYTHON,
        "wrong/main.py": "print('Welcome'\n",
    }
    grade(files, *flags)
    assert scores() == dict.fromkeys(["modules", "one file", "package", "rooted", "two"], "2") | {"wrong": "0"}
    assert "does not build" in feedback("wrong") and "SyntaxError" in feedback("wrong")
