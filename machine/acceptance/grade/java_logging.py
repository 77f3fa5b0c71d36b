"""Turning on the FINE lines that `java.util.logging` hides by default, and reading what it then prints."""

import re
from collections.abc import Iterable
from pathlib import Path

from machine.base.output import write_file

_FILE = ".logging.properties"
# Java's own classes log at FINE too, as when a program exits.
_SETTINGS = """\
handlers = java.util.logging.ConsoleHandler
.level = FINE
java.util.logging.ConsoleHandler.level = FINE
java.util.logging.SimpleFormatter.format = <record %1$ts.%1$tN>%4$s: %5$s%6$s%n
java.level = INFO
javax.level = INFO
jdk.level = INFO
sun.level = INFO
"""
_STAMP = re.compile(r"<record [\d.]+>")


def turn_on_fine_logging(folder: Path) -> str:
    """Write the settings into the folder where a program starts, and return the option that has Java read them."""
    write_file(folder / _FILE, _SETTINGS)
    return f"-Djava.util.logging.config.file={_FILE}"


def messages_in(lines: Iterable[str]) -> list[str]:
    """The lines, with each record once. A program that adds a handler of its own has every record printed twice."""
    records: list[list[str]] = [[]]
    for line in lines:
        if _STAMP.match(line):
            records.append([])
        records[-1].append(line)
    # The last copy also has whatever the program printed before its next record.
    last = [own for own, after in zip(records, [*records[1:], []], strict=True) if own != after[: len(own)]]
    return [_STAMP.sub("", line) for record in last for line in record]
