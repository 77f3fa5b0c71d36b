"""A JSON Schema of rule files, made from the checker's grammar."""

from typing import Any

from machine.base import bundled
from machine.base.types import Type
from machine.check.rules import Setting
from machine.loading import load
from machine.merge.grammar import FILE, FORMAT, REMOVE, Data, Effects, Leaf, Named, Record, Several, Shape
from machine.play.match import referee_of

Schema = dict[str, Any]

# An editor has read the YAML before the schema sees it, so `8` and `true` are no longer text.
_SCALAR: Schema = {"type": ["string", "number", "boolean"]}
_REMOVAL: Schema = {"const": REMOVE}
_EFFECTS: Schema = {"$ref": "#/$defs/effects"}
_TYPED: dict[str, Schema] = {
    "number": {"anyOf": [{"type": "integer"}, {"type": "string", "pattern": f"^([-+]?[0-9]+|{REMOVE})$"}]},
    "flag": {"anyOf": [{"type": "boolean"}, {"enum": ["true", "false", "yes", "no", "on", "off", REMOVE]}]},
}


def schema() -> Schema:
    """The schema. It knows each key, and each bundled game's options; only `check` reads expressions."""
    block = {
        "type": "object",
        "minProperties": 1,
        "maxProperties": 1,
        "patternProperties": {r"^(if|elif|else|for|while|repeat)\b": _EFFECTS},
        "additionalProperties": False,
    }
    keys = _keys(FILE)
    keys["format"]["enum"] = [FORMAT, str(FORMAT)]
    keys["extends"]["examples"] = list(bundled.games())
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "cardmachine rule file",
        "type": "object",
        "properties": keys,
        "additionalProperties": False,
        "allOf": list(map(_options_of, bundled.games())),
        "$defs": {
            "effects": {
                "anyOf": [{"type": "string"}, {"type": "array", "items": {"anyOf": [{"type": "string"}, block]}}]
            }
        },
    }


def _keys(record: Record) -> Schema:
    return {name: {"description": key.about, **_shape(key.shape)} for name, key in record.keys.items()}


def _shape(shape: Shape) -> Schema:
    match shape:
        case Leaf(kind=kind, choices=choices):
            return {"enum": [*choices, REMOVE]} if choices else _TYPED.get(kind, _SCALAR)
        case Several(item=item):
            return {"anyOf": [_shape(item), {"type": "array", "items": _shape(item)}]}
        case Data(tables=tables):
            table = [{"type": "object", "additionalProperties": _SCALAR}] if tables else []
            return {"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}, *table]}
        case Effects():
            return _EFFECTS
        case Record(keys=keys, short=short):
            whole = {"type": "object", "properties": _keys(shape), "additionalProperties": False}
            alone = keys[short].shape if short else None
            return {"anyOf": [whole, *_scalar_forms(_shape(alone) if isinstance(alone, Leaf) else _SCALAR, short)]}
        case Named(item=item, lone=lone):
            return {"anyOf": [{"type": "object", "additionalProperties": _shape(item)}, *_scalar_forms(_SCALAR, lone)]}


def _scalar_forms(shorthand: Schema, allowed: str) -> list[Schema]:
    """What may stand in place of a mapping: its shorthand if it has one, or else nothing or a removal."""
    return [shorthand] if allowed else [{"type": "null"}, _REMOVAL]


def _options_of(game: str) -> Schema:
    def option(setting: Setting) -> Schema:
        typed = _TYPED[setting.type] if setting.type in (Type.NUMBER, Type.FLAG) else {}
        return {"type": "object", "additionalProperties": typed} if setting.key else typed

    options = {name: option(setting) for name, setting in referee_of(load(game)).rules.options.items()}
    return {
        "if": {"required": ["extends"], "properties": {"extends": {"const": game}}},
        "then": {"properties": {"options": {"properties": options}}},
    }
