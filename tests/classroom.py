"""Classes to mark, on an exercise of two scenarios that a program of a few lines can pass."""

import csv
import io
import shutil
import zipfile
from pathlib import Path

import pytest
from support import cardmachine, write

needs_sandbox = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no JDK is installed")

SUITE = """
    Feature: Manners
      Background:
        Given the game "crazy-eights"
      @M-1
      Scenario: It greets
        Then the reply includes a line like "Welcome*"
      @M-2
      Scenario: It names an unknown command
        When I type "hello"
        Then the reply is "Unknown command hello"
"""
SHELL = 'echo Welcome; while read line && [ "$line" != exit ]; do echo "Unknown command $line"; done'
PYTHON = """\
print("Welcome")
while (line := input()) != "exit":
    print("Unknown command", line)
"""
JAVA = """\
public class Main {
    public static void main(String[] arguments) {
        System.out.println("Welcome");
        java.util.Scanner input = new java.util.Scanner(System.in);
        for (String line; !(line = input.nextLine()).equals("exit"); ) System.out.println("Unknown command " + line);
    }
}
"""


def lay_out(folder, files):
    """Write files, given as text or bytes by their paths. A path that ends in a slash is an empty folder."""
    for name, content in files.items():
        path = Path(folder, name)
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def grade(files, *flags):
    """Mark a class of these files, in the current folder."""
    write(Path(), SUITE, "suite.feature")
    return cardmachine("grade", lay_out("class", files), "suite.feature", *flags)


def rows(path="grades/grades.csv"):
    return list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def scores():
    return {row[0]: row[1] for row in rows()[1:]}


def feedback(name):
    return Path("grades", name, "feedback.md").read_text(encoding="utf-8")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}
