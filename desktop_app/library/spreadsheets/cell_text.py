"""One value as the text of a spreadsheet's cell, and back."""

import json
import re
from typing import Any
from unicodedata import normalize

import msgspec
from msgspec import inspect

from desktop_app.core import notation
from desktop_app.core.checking import choices_of
from desktop_app.core.errors import BadInput
from desktop_app.core.units import decimal, parse_decimal
from desktop_app.library.files.reading import check_plain, parse_json

_TRUTH = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0"), False)


def bare(kind: inspect.Type) -> inspect.Type:
    """Without its annotations, and without the None of `X | None`."""
    if isinstance(kind, inspect.Metadata):
        return bare(kind.type)
    if isinstance(kind, inspect.UnionType):
        others = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        return bare(others[0]) if len(others) == 1 else kind
    return kind


def is_optional(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return is_optional(kind.type)
    return isinstance(kind, inspect.UnionType) and kind.includes_none


def guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula, and us from trimming it."""
    is_number = re.fullmatch(r"-[0-9]+(\.[0-9]+)?", text)
    return f"'{text}" if _needs_guard(text) and not is_number else text


def unguarded(cell: str) -> str:
    if cell.startswith("'") and _needs_guard(cell[1:]):
        return cell[1:]
    return cell.strip().replace("\N{NO-BREAK SPACE}", " ")  # as text pasted from a web page has


def _needs_guard(text: str) -> bool:
    return bool(re.match(r"'*[=+\-@\s]", text)) or text != text.rstrip() or "\N{NO-BREAK SPACE}" in text


def written(value: Any, kind: inspect.Type) -> str:
    if value is None or value == ():
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return decimal(value, 9) if float(decimal(value, 9)) == value else repr(value)
    if isinstance(value, int | str):
        return str(value)
    if isinstance(bare(kind), inspect.TupleType):
        return notation.written(value)
    if isinstance(value, tuple) and all(isinstance(each, str) for each in value):
        return written_names(value)
    return as_json(value)


def written_names(names: tuple[str, ...]) -> str:
    listed = "; ".join(names)
    is_plain = not listed.startswith("[") and read_names(listed) == list(names)
    return listed if is_plain else as_json(names)


def as_json(value: Any) -> str:
    return json.dumps(msgspec.to_builtins(value), ensure_ascii=False)


def read(text: str, kind: inspect.Type) -> Any:
    """Plain data, whose range is yet to be checked. None is no value."""
    kind = bare(kind)
    if isinstance(kind, inspect.StrType):
        return text
    if (text := text.strip()) in notation.DASHES:
        return None
    if choices := choices_of(kind):
        return next((word for word in choices if str(word).casefold() == text.casefold()), text)
    if isinstance(kind, inspect.BoolType):
        if text.casefold() not in _TRUTH:
            raise BadInput(f"“{text}” is neither yes nor no")
        return _TRUTH[text.casefold()]
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        return number(text)
    if isinstance(kind, inspect.UnionType):
        return number(text) if re.fullmatch(r"-?[0-9.,]+", text) else text
    if isinstance(kind, inspect.TupleType):
        parts = notation.split(text)
        if len(parts) != len(kind.item_types) or "" in parts:
            example = "/".join("1" * len(kind.item_types))
            raise BadInput(f"“{text}” is not {len(kind.item_types)} values; write them like {example}")
        return [read(part, inner) for part, inner in zip(parts, kind.item_types, strict=True)]
    if isinstance(kind, inspect.CollectionType) and isinstance(bare(kind.item_type), inspect.StrType):
        return read_names(text)
    return read_json(text)


def read_names(text: str) -> list[Any]:
    if text.startswith('["'):
        return list(read_json(text))
    return [name.strip() for name in re.split(r"[;,\n]", text) if name.strip()]


def read_json(text: str) -> Any:
    try:
        check_plain(plain := parse_json(text))
    except BadInput as fault:
        raise BadInput(f"this column holds JSON, as an export writes it, but {fault.cause}") from None
    return plain


def number(text: str) -> int | float:
    text = re.sub("[０-９．]", lambda wide: normalize("NFKC", wide[0]), text)
    is_scientific = re.fullmatch(r"[0-9]+(\.[0-9]+)?[eE][-+]?[0-9]{1,3}", text)
    value = float(text) if is_scientific else parse_decimal(text.replace("–", "-"))
    return int(value) if value.is_integer() else value
