"""JSON text as people save it, and as Deckplan writes it for small diffs."""

import json
from typing import Any

from engine.core.data import shown
from engine.core.errors import FileError

_WIDTH = 110


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {shown(key)} stands twice in one object")
        found[key] = value
    return found


def parse_json(content: bytes, file: object) -> Any:
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats)
        json.dumps(data, ensure_ascii=False).encode()  # half a surrogate pair can be read, but never saved again
    except json.JSONDecodeError as failure:
        if not failure.doc.strip():
            raise FileError(file, "the file is empty") from None
        raise FileError(file, f"line {failure.lineno}, column {failure.colno}: {_syntax_cause(failure)}") from None
    except UnicodeDecodeError as failure:
        line = failure.object.count(b"\n", 0, failure.start) + 1
        raise FileError(file, f"line {line}: this is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    except RecursionError:
        raise FileError(file, "its contents are nested too deeply") from None
    except UnicodeEncodeError:
        raise FileError(file, "it holds a \\u escape that is only half of a character") from None
    except ValueError as failure:
        raise FileError(file, str(failure).split(";")[0]) from None
    return data


def _syntax_cause(failure: json.JSONDecodeError) -> str:
    before, after = failure.doc[: failure.pos].rstrip(), failure.doc[failure.pos :]
    if not after.strip() or failure.msg.startswith("Unterminated"):
        return "the file ends too early; it may have been cut short"
    if before.endswith(",") and after[0] in "]}":
        return f"JSON allows no comma before {after[0]}"
    if after.startswith(("//", "/*", "#")):
        return "JSON allows no comments"
    if after[0] in "'“”‘’":
        return 'JSON needs straight double quotes (") around text'
    return f"this is not valid JSON: {failure.msg[0].lower()}{failure.msg[1:].removesuffix(' at')}"


def _lines(value: object, indent: str, spread: bool) -> str:
    flat = json.dumps(value, ensure_ascii=False)
    inner = indent + " "
    if isinstance(value, list) and value and not all(isinstance(item, int | float) for item in value):
        if spread or len(flat) > _WIDTH:
            items = [inner + json.dumps(item, ensure_ascii=False) for item in value]
            return "[\n" + ",\n".join(items) + f"\n{indent}]"
    elif isinstance(value, dict) and value:
        is_file = "format" in value
        if is_file or len(flat) > _WIDTH:
            items = [
                f"{inner}{json.dumps(key, ensure_ascii=False)}: {_lines(item, inner, is_file)}"
                for key, item in value.items()
            ]
            return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    return flat


def format_json(data: dict[str, Any]) -> str:
    """One board row, room, piece or move to a line."""
    return _lines(data, "", True) + "\n"
