"""Tiny ships that the crew can always win. Unless one says otherwise, its Intruder is sealed off and never moves."""

from itertools import pairwise

from engine.core.data import from_data
from engine.intruder.scenario.model import Scenario
from tests.engine.intruder.table import TAME

KINDS = {
    "bridge": "command",
    "arms": "arms",
    "core": "computer",
    "lab": "lab",
    "shop": "workshop",
    "cold": "freezer",
    "lock": "airlock",
    "bay": "shuttle",
}
SURE = {
    "stages": {stage: row | {"prodded_on": 6} for stage, row in TAME["stages"].items()},
    "actions": {"catch_on": 6},
    "restrictions": {"stowaways": False},
}
WIN, LOSE, DRAW = {"do": "win"}, {"do": "lose"}, {"do": "draw"}


def ship(paths, crew, turns, *objectives, items="", counters="intruder den", roams=False, **more):
    """`paths` is like "bridge a b, a c": rooms in a row are joined by doors. A room's name gives its kind."""
    rows = [path.split() for path in paths.split(",")]
    placed = [text.split() for text in counters.split(",")]
    rooms = dict.fromkeys([*(room for row in rows for room in row), *(words[1] for words in placed)])
    members = [text.split() for text in crew.split(",")]
    data = {
        "rooms": [{"id": id, "kind": KINDS.get(id, "room"), "exits": None if roams else [None] * 6} for id in rooms],
        "links": [{"between": list(pair)} for row in rows for pair in pairwise(row)],
        "crew": [
            {"id": f"c{number}", "role": role, "room": room, "items": load}
            for number, (role, room, *load) in enumerate(members, 1)
        ],
        "items": [dict(zip(("kind", "room"), text.split(), strict=True)) for text in items.split(",") if text],
        "counters": [{"kind": kind, "room": room, "face_up": bool(up)} for kind, room, *up in placed],
        "pool": {"intruder": 0, "animal": 0, "dummy": 0},
        "powers": [],
        "turn_limit": turns,
        "objectives": [{"name": f"trigger-{number}"} | each for number, each in enumerate(objectives)],
        "rules": SURE,
    }
    return from_data(Scenario, data | more)


def on(condition, *effects, **more):
    return {"condition": condition, "effects": list(effects)} | more


def at_end(condition, *effects, **more):
    return on(condition, *effects, when="turn-end", **more)


def number(test, n=1, compare="at-least", **more):
    return {"test": test, "n": n, "compare": compare} | more


def crew_in(room, n=1, compare="at-least", **more):
    return number("crew", n, compare, room=room, **more)


def item_in(item, room, n=1, compare="at-least"):
    return number("item", n, compare, item=item, room=room)


def counter(name, n=1, compare="at-least"):
    return number("counter", n, compare, counter=name)


def every(*parts):
    return {"test": "all", "of": list(parts)}


def either(*parts):
    return {"test": "any", "of": list(parts)}


def no(part):
    return {"test": "not", "of": part}


def set_to(name, to=1):
    return {"do": "set-counter", "counter": name, "to": to}


def add(name, amount=1):
    return {"do": "add-to-counter", "counter": name, "amount": amount}


def bring(item, room):
    return {"do": "bring-item", "item": item, "room": room}


def summon(kind, room):
    return {"do": "bring-counter", "kind": kind, "room": room, "face_up": True}


def bar(one, other):
    return {"do": "lock-link", "one": one, "other": other}


def fuse(box):
    return {"do": "start-countdown", "box": box}


ALONE, PAIR = "command bridge", "command bridge, engineer bridge"
LINE, RING = "bridge a b c d goal", "bridge trap goal, bridge a b goal"
REACH = on(crew_in("goal"), WIN)

PUZZLES = {
    "reach a room": ship(LINE, ALONE, 2, REACH),
    "abandon ship": ship("bridge a bay", ALONE, 12, on(number("escaped"), WIN)),
    "start the countdown": ship("bridge a", ALONE, 8, on(number("countdown", 2), WIN)),
    "vent it": ship("bridge a b lock", ALONE, 5, counters="intruder lock"),
    "hide in a locked room": ship(
        "arms bridge a b c den",
        f"{ALONE}, {ALONE}",
        11,
        at_end(None, WIN, turn=10),
        roams=True,
        start_stage=5,
        rules={},
    ),
    "a switch brings the item": ship(
        "bridge a b switch",
        ALONE,
        3,
        on(crew_in("switch"), bring("gas", "switch"), once=True),
        on(item_in("gas", "bridge"), WIN),
    ),
    "there and back": ship(
        "bridge a b radio",
        ALONE,
        2,
        on(crew_in("radio"), set_to("sent"), once=True),
        on(every(counter("sent"), crew_in("bridge")), WIN),
    ),
    "a tripwire bars the link ahead": ship(
        "bridge trap c goal, bridge a b c", ALONE, 6, on(crew_in("trap"), bar("c", "goal")), REACH
    ),
    "shut in before the other errand": ship(
        "far b a bridge cell",
        ALONE,
        6,
        on(crew_in("cell"), add("k"), bar("bridge", "cell"), once=True),
        on(crew_in("far"), add("k"), once=True),
        on(counter("k", 2), WIN),
    ),
    "the near switch bars the far room": ship(
        "far b a bridge cell",
        ALONE,
        6,
        on(crew_in("cell"), add("k"), bar("far", "b"), once=True),
        on(crew_in("far"), add("k"), once=True),
        on(counter("k", 2), WIN),
    ),
    "a switch first, or venting loses": ship(
        "sw bridge a lock",
        ALONE,
        8,
        on(crew_in("sw"), set_to("k")),
        on(every({"test": "ship-clear"}, no(counter("k"))), LOSE),
        counters="intruder lock",
    ),
    "a link is barred behind them": ship(
        "x bridge a goal y",
        ALONE,
        6,
        on(None, bar("a", "goal"), when="turn-start", turn=3),
        on(crew_in("x"), set_to("k")),
        on(every(counter("k"), crew_in("y")), WIN),
    ),
    "a trap room": ship(RING, ALONE, 8, on(crew_in("trap"), LOSE), REACH),
    "the first way is too far": ship(
        "near a bridge b c d e f g h i j far", ALONE, 3, on(crew_in("far"), WIN), on(crew_in("near"), WIN)
    ),
    "the near way is behind a trap": ship(
        "near trap bridge a b c far",
        ALONE,
        2,
        on(crew_in("trap"), DRAW),
        on(either(crew_in("near"), crew_in("far")), WIN),
    ),
    "three stages in one counter": ship(
        "a x bridge y b, bridge c",
        ALONE,
        4,
        on(every(counter("stage", 0, "exactly"), crew_in("b")), set_to("stage", 1)),
        on(every(counter("stage", 1, "exactly"), crew_in("a")), set_to("stage", 2)),
        on(every(no(counter("stage", 1, "at-most")), crew_in("c")), WIN),
    ),
    "a relay against the clock": ship(
        "a x y bridge u v w z b",
        PAIR,
        2,
        at_end(crew_in("a"), set_to("open"), once=True),
        on(every(counter("open"), crew_in("b")), WIN),
    ),
    "two plates": ship("a x bridge y z b", "command x, engineer a", 2, at_end(every(crew_in("a"), crew_in("b")), WIN)),
    "exactly two": ship("bridge a", f"{PAIR}, science bridge", 1, at_end(crew_in("bridge", 2, "exactly"), WIN)),
    "empty the bridge": ship("bridge a", PAIR, 1, at_end(no(crew_in("bridge")), WIN)),
    "an Engineer in the Arms Room": ship(
        "bridge a b c arms, b d", "command bridge, engineer d", 3, on(crew_in("arms", role="engineer"), WIN)
    ),
    "through a lock, and back to the bridge": ship(
        "bridge a core goal",
        PAIR,
        3,
        at_end(every(crew_in("goal", role="engineer"), crew_in("bridge", role="command")), WIN),
    ),
    "someone must stay on the bridge": ship(
        LINE, "science bridge, command a", 4, on(no(crew_in("bridge")), LOSE), on(crew_in("goal", role="science"), WIN)
    ),
    "a roll call": ship(
        "bridge a b c d e f goal", ALONE, 6, at_end(no(crew_in("bridge")), LOSE, turn=2), at_end(crew_in("goal"), WIN)
    ),
    "a room to cross but not to stop in": ship(LINE, ALONE, 3, at_end(crew_in("c"), LOSE), REACH),
    "a trap for one role": ship(
        "bridge trap goal", "command bridge, science bridge", 2, on(crew_in("trap", role="command"), LOSE), REACH
    ),
    "one at a time over the catwalk": ship(
        "bridge a b trap goal", PAIR, 4, on(crew_in("trap", 2), LOSE), on(crew_in("goal", 2), WIN)
    ),
    "a switch disarms the trap": ship(
        "switch a bridge trap goal",
        ALONE,
        4,
        on(crew_in("switch"), set_to("safe")),
        on(every(crew_in("trap"), no(counter("safe"))), LOSE),
        REACH,
    ),
    "the goal is a trap until a switch is thrown": ship(
        "switch a bridge goal",
        ALONE,
        3,
        on(every(crew_in("goal"), no(counter("safe"))), LOSE),
        on(crew_in("switch"), set_to("safe")),
        REACH,
    ),
    "too few for the near way": ship(
        "x bridge a b c d goal", PAIR, 3, on(every(crew_in("x"), crew_in("a"), crew_in("bridge")), WIN), REACH
    ),
    "a trap that passes": ship(
        "bridge trap goal", ALONE, 5, on(every(crew_in("trap"), number("turn", 3, "at-most")), LOSE), REACH
    ),
    "a tripwire": ship(RING, ALONE, 4, on(crew_in("trap"), set_to("alarm")), on(counter("alarm"), LOSE), REACH),
    "a room that resets the work": ship(
        RING,
        "command goal",
        3,
        on(crew_in("bridge"), set_to("key")),
        on(crew_in("trap"), set_to("key", 0)),
        on(every(counter("key"), crew_in("goal")), WIN),
    ),
    "a room that lights the fuse": ship(
        "bridge0 trap c d e goal, bridge0 a b c", "engineer bridge0", 3, on(crew_in("trap"), fuse(7)), REACH
    ),
    "defuse it first": ship(
        "bomb a bridge b c d e f g goal",
        ALONE,
        5,
        on(crew_in("bomb"), set_to("defused")),
        at_end(no(counter("defused")), LOSE, turn=2),
        REACH,
    ),
    "hold a room": ship(LINE, ALONE, 5, at_end(crew_in("goal"), add("held")), at_end(counter("held", 4), WIN)),
    "be there in turn 6": ship(LINE, ALONE, 9, on(crew_in("goal"), WIN, when="turn-start", turn=6)),
    "four canisters, three hands": ship(
        "bridge a goal", ALONE, 6, on(item_in("gas", "goal", 4), WIN), items=", ".join(["gas bridge"] * 4)
    ),
    "hands that are full": ship(
        "bridge a goal", "command bridge dart dart blaster", 3, on(item_in("cage", "goal"), WIN), items="cage a"
    ),
    "leave it there and go on": ship(
        LINE, "command bridge gas", 2, on(every(item_in("gas", "b"), crew_in("goal")), WIN)
    ),
    "out of the Arms Room": ship(
        "arms a bridge",
        "science bridge, command bridge",
        3,
        on(item_in("blaster", "bridge"), WIN),
        items="blaster arms",
    ),
    "no gas through the reactor": ship(
        RING, "command bridge gas", 3, on(item_in("gas", "trap"), LOSE), on(item_in("gas", "goal"), WIN)
    ),
    "put it down to get by": ship("bridge trap goal", "command bridge gas", 2, on(item_in("gas", "trap"), LOSE), REACH),
    "clear the store": ship(
        "bridge store", ALONE, 4, on(no(item_in("cage", "store")), WIN), items="cage store, cage store"
    ),
    "throw it overboard": ship("bridge a lock", ALONE, 4, on(no(item_in("gas", None)), WIN), items="gas bridge"),
    "build it and bring it": ship("bridge a shop", PAIR, 6, on(item_in("flamethrower", "bridge"), WIN)),
    "a trigger starts the countdown": ship(
        "switch a bay", "engineer a", 8, on(crew_in("switch"), fuse(2), once=True), on(number("escaped"), WIN)
    ),
    "stop the countdown": ship(
        LINE, "science goal", 4, on(None, fuse(3), when="setup"), at_end(no(number("countdown", 0)), WIN)
    ),
    "no time to stop it": ship(LINE, "command a", 4, on(None, fuse(6), when="setup"), REACH),
    "arm it, then run": ship(LINE, "command a", 4, on(every(number("countdown", 1), crew_in("goal")), WIN)),
    "arm it, then think better": ship(
        "bridge a",
        ALONE,
        6,
        on(number("countdown", 2), set_to("drill")),
        on(every(counter("drill"), no(number("countdown", 0))), WIN),
    ),
    "all aboard": ship("bridge a b c bay", f"{PAIR}, science a", 6, on(number("escaped", 3), WIN)),
    "one goes and one stays": ship(
        "goal bridge a bay", PAIR, 6, on(every(number("escaped"), crew_in("goal", role="engineer")), WIN)
    ),
    "stow two": ship(
        "bridge a lab",
        "science bridge, command bridge dart gas",
        10,
        on(number("stowed", 2), WIN),
        items="cage a",
        counters="intruder den up, animal a up, animal bridge",
    ),
    "a score by animals": ship(
        "bridge a lab", "command a cage, science lab", 8, on(number("score"), WIN), counters="intruder den, animal a up"
    ),
    "a switch lets the cat out": ship(
        "switch bridge a goal",
        ALONE,
        5,
        on(crew_in("switch"), summon("animal", "a"), once=True),
        on(item_in("animal", "goal"), WIN),
    ),
    "a switch lures one into the airlock": ship(
        "switch bridge a lock",
        ALONE,
        4,
        on(crew_in("switch"), summon("intruder", "lock"), once=True),
        on(number("intruders", fate="killed"), WIN),
    ),
    "a switch brings the only weapon": ship(
        "switch a bridge b den",
        ALONE,
        20,
        on(crew_in("switch"), bring("blaster", "switch"), once=True),
        start_stage=5,
        rules=TAME | {"crew_action": {"1": {"improvised": "-"}}},
    ),
    "find it": ship("bridge a b den", ALONE, 2, on(number("in-sight"), WIN)),
    "never be seen": ship("bridge a b den goal", ALONE, 3, on(number("in-sight"), LOSE), REACH),
    "bring it to the lab": ship(
        "bridge den a lab, den lock", "science bridge prod", 5, on(number("in-sight", room="lab", controlled=True), WIN)
    ),
    "take it alive": ship(
        "bridge den a cold, den lock",
        "command bridge prod blaster",
        6,
        on(number("intruders", fate="killed"), LOSE),
        start_stage=3,
    ),
    "a kill sets off the loss": ship(
        "bridge a lock, a b c goal",
        ALONE,
        3,
        on(number("intruders"), set_to("angry")),
        on(counter("angry"), LOSE),
        at_end(crew_in("goal"), WIN),
        counters="intruder lock",
    ),
    "wait for it to grow": ship(
        "bridge goal",
        ALONE,
        4,
        on(every(number("stage", 3), crew_in("goal")), WIN),
        rules={"stages": {stage: {"grows_on": 6} for stage in "12"}},
    ),
    "a sacrifice": ship("bridge a lock", PAIR, 3, on(number("deaths"), WIN)),
    "an exact sum": ship(
        "x bridge y",
        ALONE,
        8,
        at_end(crew_in("x"), add("sum", 2)),
        at_end(crew_in("y"), add("sum", 3)),
        at_end(counter("sum", 7, "exactly"), WIN),
    ),
    "the clock shuts the near way too soon": ship(
        "far p q r s t u v w bridge a b c d e f g goal",
        ALONE,
        3,
        at_end(None, add("clock")),
        on(every(no(counter("clock")), crew_in("goal")), WIN),
        on(crew_in("far"), WIN),
    ),
    "fetch air before setting out": ship(
        "x bridge a b c d e f g h i j k l m goal",
        ALONE,
        8,
        at_end(None, add("used")),
        on(crew_in("x"), add("used", -4), once=True),
        at_end(counter("used", 2), LOSE),
        REACH,
    ),
    "one canister for two rooms": ship(
        "x bridge y a b c goal",
        "command bridge gas",
        4,
        on(every(item_in("gas", "x"), item_in("gas", "y")), WIN),
        REACH,
    ),
    "one cannot both stay and leave": ship(
        "bay bridge a b c d e f g h i j k goal", ALONE, 6, on(every(number("escaped"), crew_in("bridge")), WIN), REACH
    ),
    "a trap is harmless while a plate is held": ship(
        "x y bridge trap goal", PAIR, 4, on(every(crew_in("trap"), no(crew_in("x"))), LOSE), REACH
    ),
    "a trap spares one who brings gas": ship(
        "x bridge trap goal",
        ALONE,
        5,
        on(every(crew_in("trap"), no(item_in("gas", "trap"))), LOSE),
        REACH,
        items="gas x",
    ),
    "hold a room for exactly two turns": ship(
        "bridge a b c d e f g h goal",
        PAIR,
        8,
        at_end(crew_in("a"), add("held")),
        at_end(every(counter("held", 2, "exactly"), crew_in("goal")), WIN, turn=6),
    ),
}
