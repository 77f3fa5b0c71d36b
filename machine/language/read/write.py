"""Nodes back to YAML text that reads as the same nodes."""

from collections.abc import Iterator

import yaml

from machine.language.read.nodes import Mapping, Node, Scalar, Sequence

_ONE_LINE = 70


class _Indenting(yaml.SafeDumper):
    """Indents a list under its key, as people do."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def write(document: Mapping) -> str:
    """The document as YAML, with a blank line before each section that takes several lines."""
    sections = (_emit(Mapping({name: entry}, document.at)) for name, entry in document.entries.items())
    return "".join("\n" + text if text.count("\n") > 1 else text for text in sections)


def _emit(section: Mapping) -> str:
    events = [
        yaml.StreamStartEvent(),
        yaml.DocumentStartEvent(),
        *_events(section, may_flow=False),
        yaml.DocumentEndEvent(),
        yaml.StreamEndEvent(),
    ]
    return str(yaml.emit(events, Dumper=_Indenting, allow_unicode=True, width=2**30))


def _events(node: Node, may_flow: bool = True) -> Iterator[yaml.Event]:
    match node:
        case Scalar(text=text, quoted=quoted):
            yield yaml.ScalarEvent(None, None, (True, True), text, style='"' if quoted else None)
        case Sequence(items=items):
            yield yaml.SequenceStartEvent(None, None, True, flow_style=_short(items))
            for item in items:
                yield from _events(item, may_flow=False)
            yield yaml.SequenceEndEvent()
        case Mapping(entries=entries):
            children = tuple(part for entry in entries.values() for part in (entry.key, entry.value))
            yield yaml.MappingStartEvent(None, None, True, flow_style=may_flow and _short(children))
            for child in children:
                yield from _events(child)
            yield yaml.MappingEndEvent()


def _short(children: tuple[Node, ...]) -> bool:
    """Whether these are a few single words, which read best on one line."""
    words = [child.text for child in children if isinstance(child, Scalar)]
    plain = all(word.replace("-", "").replace("_", "").isalnum() for word in words)
    return len(words) == len(children) and plain and len(" ".join(words)) <= _ONE_LINE
