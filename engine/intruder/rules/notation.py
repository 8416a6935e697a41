"""Moves as a recording writes them, and refusals in the rules' words."""

import re
from typing import Final

from mypy_extensions import i64

from engine.core.errors import MalformedMove
from engine.intruder.rules import moves, terms
from engine.intruder.rules.narration import ITEM_WORDS
from engine.intruder.rules.position import Position

_FORMS: Final = [verb.written.split() for verb in moves.VERBS]
_VERBS: Final = [form[0] for form in _FORMS]
_ITEMS: Final = list(terms.ITEMS)


def move_text(position: Position, move: i64) -> str:
    tables, what = position.tables, moves.what_of(move)
    form = _FORMS[moves.verb_of(move)]
    words = [form[0]]
    for part in form[1:]:
        if part == "CREW" or part == "HELPER":
            words.append(tables.crew_ids[moves.member_of(move) if part == "CREW" else what])
        elif part == "COUNTER":
            words.append(f"k{moves.counter_of(move)}")
        else:
            words.append(tables.rooms[what].name if part == "ROOM" else _ITEMS[what])
    return " ".join(words)


def _parts(text: str) -> dict[str, str]:
    """The words of a move by their part in its form. Raises MalformedMove."""
    words = text.split()
    if not words or words[0] not in _VERBS:
        raise MalformedMove(f"A move begins with one of: {', '.join(_VERBS)}.")
    form = _FORMS[_VERBS.index(words[0])]
    if len(words) != len(form):
        raise MalformedMove(f"This move is written “{' '.join(form)}”.")
    parts = dict(zip(["VERB", *form[1:]], words, strict=True))
    if not re.fullmatch(r"k[1-9][0-9]{0,8}", parts.get("COUNTER", "k1")):
        raise MalformedMove(f"“{parts['COUNTER']}” is no counter: counters are k1, k2 and so on.")
    if parts.get("ITEM", "dart") not in _ITEMS[: terms.ITEM_KINDS] or parts.get("WEAPON", "dart") not in _ITEMS:
        raise MalformedMove(f"“{words[-1]}” is no item: the items are {', '.join(_ITEMS[: terms.ITEM_KINDS])}.")
    return parts


def refusal(position: Position, text: str) -> str:
    parts = _parts(text)
    tables = position.tables
    names = {"CREW": tables.crew_ids, "HELPER": tables.crew_ids, "ITEM": _ITEMS, "WEAPON": _ITEMS, "VERB": _VERBS}
    names["ROOM"] = [room.name for room in tables.rooms]
    found: dict[str, int] = {}
    for part, word in parts.items():
        if part == "COUNTER":
            found[part] = int(word[1:])
            if found[part] not in [counter.number for counter in position.counters]:
                return f"There is no counter {word} on the map."
        elif word in names[part]:
            found[part] = names[part].index(word)
        else:
            return f"There is no {'room' if part == 'ROOM' else 'crew member'} “{word}”."
    what = max([found.get(part, 0) for part in ("ROOM", "ITEM", "WEAPON", "HELPER")])
    move = moves.move_of(found["VERB"], position.crew[found.get("CREW", 0)], what, found.get("COUNTER", 0))
    return (moves.why_not(position, move) or "").format_map(_words_for(position, move))


def _words_for(position: Position, move: i64) -> dict[str, object]:
    """What may stand in the braces of a refusal."""
    numbers, tables, what = position.numbers, position.tables, moves.what_of(move)
    member = position.crew[moves.member_of(move)]
    room = tables.rooms[min(what, len(tables.rooms) - 1)]
    keys = [role.capitalize() for number, role in enumerate(terms.ROLES) if room.opens_for(number)]
    cost = moves.VERBS[moves.verb_of(move)].cost(position)
    return {
        "who": tables.crew_titles[member.number],
        "victim": tables.crew_titles[max(position.victim, 0)],
        "room": room.title,
        "item": ITEM_WORDS[min(what, terms.IMPROVISED)],
        "keys": f"Only {' or '.join(keys)}" if keys else "Nobody",
        "cost": f"{cost} point{'' if cost == 1 else 's'}",
        "points": str(member.points) if member.points else "none",
        "small": numbers.small_items,
        "beside": numbers.small_with_large,
        "large": numbers.large_items,
        "catching": numbers.catch_holding,
        "lethal": numbers.lethal_from_stage,
        "launch": numbers.launch_past,
        "stage": position.stage,
    }
