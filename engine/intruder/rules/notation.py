"""Moves as a recording writes them, and refusals in the rules' words."""

import re
from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from engine.core.errors import MalformedMove
from engine.core.text import listed
from engine.intruder.rules import moves, terms
from engine.intruder.rules.kinds import Profile
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.tables import Tables

_FORMS: Final = [verb.written.split() for verb in moves.VERBS]
_VERBS: Final = [form[0] for form in _FORMS]
# By ability.
_ABILITY_WORDS: Final = (
    "attack",
    "take a lethal weapon",
    "cage or prod",
    "carry an Intruder",
    "catch an animal",
    "build",
    "stow an animal",
    "take inventory",
    "vent or freeze a room",
    "arm the self-destruct",
    "stop the countdown",
    "launch a shuttle",
    "unlock",
    "use a crawlway",
)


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
            words.append(tables.rooms[what].name if part == "ROOM" else tables.items[what].name)
    return " ".join(words)


def _parts(tables: Tables, text: str) -> dict[str, str]:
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
    items = [tables.items[item].name for item in tables.real_items]
    weapons = [*items, "improvised"]
    if parts.get("ITEM", "dart") not in items or parts.get("WEAPON", "dart") not in weapons:
        raise MalformedMove(f"“{words[-1]}” is no item: the items are {', '.join(items)}.")
    return parts


def refusal(position: Position, text: str) -> str:
    parts = _parts(position.tables, text)
    tables = position.tables
    items = [item.name for item in tables.items]
    crew = [tables.crew_ids[each.number] if each.status != terms.ABSENT else "" for each in position.crew]
    names = {"CREW": crew, "HELPER": crew, "ITEM": items, "WEAPON": items, "VERB": _VERBS}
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


def _roles_that(tables: Tables, can: Callable[[Profile], bool]) -> str:
    return listed([tables.role_titles[each.role] for each in tables.role_profiles if can(each)], "or")


def _unable(tables: Tables, member: Member, ability: i64) -> str:
    if ability == terms.NO_ABILITY:
        return ""
    able = _roles_that(tables, lambda profile: profile.may(ability))
    if not able or tables.role_profiles[member.role].may(ability):
        return f"{tables.crew_titles[member.number]} may not {_ABILITY_WORDS[ability]} (I26)."
    return f"Only {able} may {_ABILITY_WORDS[ability]} (I17)."


def _words_for(position: Position, move: i64) -> dict[str, object]:
    """What may stand in the braces of a refusal."""
    numbers, tables, what = position.numbers, position.tables, moves.what_of(move)
    member = position.crew[moves.member_of(move)]
    room = tables.rooms[min(what, len(tables.rooms) - 1)]
    item, verb = min(what, len(tables.items) - 1), moves.VERBS[moves.verb_of(move)]
    keys = _roles_that(tables, lambda profile: profile.keys & room.keys != 0)
    cost = verb.cost(position, member, what) if member.status == terms.ABOARD else 0
    mild = [f"{each.noun}s" for each in tables.items if each.is_weapon and not each.is_lethal]
    return {
        "who": tables.crew_titles[member.number],
        "role": tables.crew_titles[member.number]
        if member.profile is not tables.role_profiles[member.role]
        else tables.role_titles[member.role],
        "victim": tables.crew_titles[max(position.victim, 0)],
        "room": room.title,
        "item": tables.items[item].words,
        "users": _roles_that(tables, lambda profile: profile.may_use(item)),
        "builders": _roles_that(tables, lambda profile: profile.may_build(item)) or "one who builds",
        "buildable": listed([f"{tables.items[each].noun}s" for each in tables.buildable_items])
        or "what the rules name",
        "mild": listed(mild) or "what is not lethal",
        "unable": _unable(tables, member, verb.ability),
        "keys": f"Only {keys}" if keys else "Nobody",
        "cost": f"{cost} point{'' if cost == 1 else 's'}",
        "points": str(member.points) if member.points else "none",
        "small": member.profile.small_items,
        "beside": member.profile.small_with_large,
        "large": member.profile.large_items,
        "catching": numbers.catch_holding,
        "lethal": numbers.lethal_from_stage,
        "launch": numbers.launch_past,
        "stage": position.stage,
    }
