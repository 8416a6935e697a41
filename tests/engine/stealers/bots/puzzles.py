"""Small scenarios that one side can always win.

They are drawn as in `table.py`. A small letter other than `v` marks a square of the region with that name.
"""

from typing import NamedTuple

from tests.engine.stealers.table import MARINES, STEALERS, gate, pictured, run


class Puzzle(NamedTuple):
    side: int
    scenario: object


def count(where="region", region=None, **more):
    return {"test": "count", "where": where} | ({"region": region} if region else {}) | more


def marine_in(region, **more):
    return count(region=region, side="marines", **more)


def stealer_in(region, **more):
    return count(region=region, side="stealers", **more)


def counter(name="key", n=1, **more):
    return {"test": "counter", "counter": name, "n": n} | more


def all_of(*parts):
    return {"test": "all", "of": list(parts)}


def any_of(*parts):
    return {"test": "any", "of": list(parts)}


def no(part):
    return {"test": "not", "of": part}


def burns(region):
    return {"test": "burns", "region": region}


def acted(action, **more):
    return {"test": "action", "action": action, "side": "marines"} | more


def when(condition, *effects, **more):
    return {"condition": condition, "effects": list(effects)} | more


def sets(name="key", to=1):
    return {"do": "set-counter", "counter": name, "to": to}


def adds(name="key"):
    return {"do": "add-to-counter", "counter": name}


def opens(x, y):
    return {"do": "set-door", "at": [x, y], "to": "open"}


def shuts(x, y):
    return opens(x, y) | {"to": "closed"}


WIN, LOSE = {"do": "marines-win"}, {"do": "stealers-win"}
OUT = count("exited", side="marines")
ROOTED = {"side": "stealers", "weapon": None, "forward": 20, "backward": 20}
KINDS = {
    "porter": {"weapon": None, "breaks_door": 20},
    "bearer": {},
    "guard": ROOTED | {"ap": 6, "combat_dice": 3, "combat_bonus": 6},
    "queen": ROOTED | {"ap": 1},
    "drone": ROOTED | {"ap": 1},
    "brood": {"side": "stealers", "weapon": None, "ap": 6, "turn": 0, "about_turn": 1, "breaks_door": 20},
}
SURE_SHOT = {"weapons": {"bolter": {"kill_score": 1, "jams": False}}}
LOCKED = {"costs": {"door": 20}}
WALLED_OFF = ("#", "^")  # two rows for a Marine who has no part in a puzzle


def puzzle(side, rows, triggers, turns, rules=None, regions_too=None, **keys):
    """`regions_too` are those that the picture cannot show, since pieces stand on them."""
    regions = dict(regions_too or {})
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark.islower() and mark != "v":
                regions.setdefault(mark, []).append([x, y])
    scenario = pictured(
        *("".join("." if mark in regions else mark for mark in row) for row in rows),
        rules={"kinds": KINDS, "command_points": {"min": 1, "max": 6}} | (rules or {}),
        regions=[{"name": name, "squares": squares} for name, squares in regions.items()],
        objectives=[{"name": f"trigger {number}"} | trigger for number, trigger in enumerate(triggers)],
        turn_limit=turns,
        at_turn_limit="stealers" if side == MARINES else "marines",
        **keys,
    )
    return Puzzle(side, scenario)


def marines(*rows, then, turns=12, **keys):
    return puzzle(MARINES, rows, then, turns, **keys)


def stealers(*rows, then, turns=8, **keys):
    return puzzle(STEALERS, (*rows, *WALLED_OFF), then, turns, **keys)


def east(x, y=0):
    return [gate(f"{x},{y}", "E")]


def under_siege(row, *sides):
    """With bolters that never miss, nobody need die in six turns."""
    entries = [{"id": side, "at": [0 if side == "W" else len(row) - 1, 0], "side": side} for side in sides]
    then = [when(count("dead", side="marines"), LOSE), when(None, WIN, when="turn-end", turn=6)]
    blips = {"start": 1, "per_turn": len(sides), "bag": {"3": 1}}
    return marines(row, rules=SURE_SHOT, entries=entries, blips=blips, then=then, turns=7)


def stage(number, region, side="marines"):
    here = count(region=region, side=side)
    return when(all_of(counter("stage", number, compare="exactly"), here), sets("stage", number + 1))


PUZZLES = {
    "walk out": marines(">......", then=[when(OUT, WIN)], exits=east(6), turns=4),
    "walk out just in time": marines(">.........", then=[when(OUT, WIN)], exits=east(9), turns=2),
    "three out just in time": marines(">>>.......", then=[when(OUT | {"n": 3}, WIN)], exits=east(9), turns=3),
    "all must leave": marines(
        ">>>....", then=[when(count("board", side="marines", compare="at-most", n=0), WIN)], exits=east(6)
    ),
    "two stages": marines(
        "...>...a",
        then=[when(marine_in("a"), sets(), once=True), when(all_of(counter(), OUT), WIN)],
        exits=[gate("0,0", "W")],
    ),
    "three stages on one counter": marines(
        *("b...>...a", "####.####", "####.####", "####c####"),
        then=[stage(0, "a"), stage(1, "b"), when(all_of(counter("stage", 2), marine_in("c")), WIN)],
        turns=20,
    ),
    "three visits in any order": marines(
        *("b...>...a", "####.####", "####c####"),
        then=[
            *(when(marine_in(region), adds(), once=True) for region in "abc"),
            when(no(counter(n=2, compare="at-most")), WIN),
        ],
    ),
    "a wrong plate resets the stages": marines(
        *("a.>.c...b", "#.#####.#", "#.......#"),
        then=[stage(0, "a"), stage(1, "b"), when(marine_in("c"), sets("stage", 0)), when(counter("stage", 2), WIN)],
    ),
    "two plates": marines("a...<>....b", then=[when(all_of(marine_in("a"), marine_in("b")), WIN)]),
    "two plates on one side": marines(">>...a...b", then=[when(all_of(marine_in("a"), marine_in("b")), WIN)]),
    "two plates for the wrong men": marines(
        *("a..<.>..b", "####.####"),
        kinds={"3,0": "sergeant", "5,0": "flamer"},
        then=[when(all_of(marine_in("a", kind="flamer"), marine_in("b", kind="sergeant")), WIN)],
    ),
    "one holds a plate while the other leaves": marines(
        *(">>.......", "###a#####"),
        kinds={"1,0": "bearer"},
        exits=east(8),
        then=[when(all_of(marine_in("a"), count("exited", kind="bearer")), WIN)],
    ),
    "too few for the plates": marines(
        "abc>>.......d", then=[when(all_of(*map(marine_in, "abc")), WIN), when(marine_in("d"), WIN)]
    ),
    "fill a dead end": marines(">>>>.....aaaa", then=[when(marine_in("a", n=4), WIN, when="turn-end")], turns=5),
    "the nearer of two ways": marines(
        "a" + "." * 30 + ">..b", then=[when(any_of(marine_in("a"), marine_in("b")), WIN)], turns=2
    ),
    "the near way opens too late": marines(
        "a......>.b",
        then=[
            when(all_of(marine_in("b"), {"test": "turn", "n": 9}), WIN),
            when(marine_in("a"), WIN),
            when(None, LOSE, when="turn-end", turn=5),
        ],
    ),
    "be there at the end of turn 4": marines(">.....a", then=[when(marine_in("a"), WIN, when="turn-end", turn=4)]),
    "hold for three turns, then leave": marines(
        ">..a....",
        exits=east(7),
        then=[when(marine_in("a"), adds(), when="turn-end"), when(all_of(counter(n=3), OUT), WIN)],
    ),
    "a win that is tested only after an action": marines(
        ">..a", then=[when(marine_in("a"), adds(), when="turn-end"), when(counter(n=3), WIN)]
    ),
    "defuse, then last": marines(
        ">.......a",
        then=[
            when(marine_in("a"), sets()),
            when(no(counter()), LOSE, when="turn-end", turn=3),
            when(None, WIN, when="turn-end", turn=6),
        ],
    ),
    "clear the room": marines(
        "a" * 8 + "...",
        more=[{"kind": "marine", "at": [0, 0], "facing": "E"}],
        then=[when(marine_in("a"), LOSE, when="turn-end", turn=3), when(None, WIN, when="turn-end", turn=4)],
    ),
    "man the post while the other runs": marines(
        "a.<>...........b",
        then=[
            when(all_of(no(marine_in("a")), {"test": "turn", "n": 1}), LOSE, when="turn-end"),
            when(marine_in("b"), WIN),
        ],
    ),
    "trap square": marines(
        *(">...t....", "##.###.##", "##.....##"), then=[when(marine_in("t"), LOSE), when(OUT, WIN)], exits=east(8)
    ),
    "a switch disarms the trap": marines(
        "a..>..t...",
        exits=east(9),
        then=[when(marine_in("a"), sets()), when(all_of(marine_in("t"), no(counter())), LOSE), when(OUT, WIN)],
    ),
    "a floor that may be crossed but not stood on": marines(
        ">..ttt....", then=[when(marine_in("t"), LOSE, when="turn-end"), when(OUT, WIN)], exits=east(9)
    ),
    "a trap for the flamer alone": marines(
        *(">.>.t...a", "#.#####.#", "#.......#"),
        kinds={"2,0": "flamer"},
        then=[when(marine_in("t", kind="flamer"), LOSE), when(marine_in("a", kind="flamer"), WIN)],
    ),
    "a switch opens the door": marines(
        "a..>..+...",
        kinds={"3,0": "porter"},
        rules=LOCKED,
        exits=east(9),
        then=[when(marine_in("a"), opens(6, 0)), when(OUT, WIN)],
    ),
    "each switch opens the way to the next": marines(
        *("a..>..+..b", "###.######", "###+######", "###c######"),
        kinds={"3,0": "porter"},
        rules=LOCKED,
        then=[when(marine_in("a"), opens(6, 0)), when(marine_in("b"), opens(3, 2)), when(marine_in("c"), WIN)],
    ),
    "shoot a door that cannot be worked": marines(">..+...", rules=LOCKED, exits=east(6), then=[when(OUT, WIN)]),
    "fetch the bearer": marines(
        *("......###", ">>>>..aaa", "......aaa"),
        exits=[gate("0,0", "W")],
        turns=20,
        then=[
            when(marine_in("a"), {"do": "bring-in", "kind": "bearer", "at": [8, 2], "facing": "W"}, once=True),
            when(count("exited", kind="bearer"), WIN),
        ],
    ),
    "fetch the bearer from a dead end": marines(
        *("...>>....a.", "#.#########", "#.#########"),
        exits=[gate("0,0", "W")],
        turns=20,
        then=[
            when(marine_in("a"), {"do": "bring-in", "kind": "bearer", "at": [10, 0], "facing": "W"}, once=True),
            when(count("exited", kind="bearer"), WIN),
        ],
    ),
    "an escort stands before the one who must leave": marines(
        ">>>.....", kinds={"0,0": "bearer"}, exits=east(7), then=[when(count("exited", kind="bearer"), WIN)]
    ),
    "the same, with a Stealer to fear": marines(
        *(">>>.....", "########", "N#######"),
        kinds={"0,0": "bearer"},
        exits=east(7),
        then=[when(count("exited", kind="bearer"), WIN)],
    ),
    "swap places at a junction": marines(
        *("....>>..a", "#.#######"),
        kinds={"4,0": "sergeant"},
        then=[when(marine_in("a", kind="sergeant"), WIN)],
        turns=20,
    ),
    "fetch fuel": marines(
        "f...." + "." * 6 + "a",
        more=[{"kind": "flamer", "at": [4, 0], "facing": "E", "ammo": 0}],
        then=[when(marine_in("f"), {"do": "set-ammo", "kind": "flamer", "to": 1}, once=True), when(burns("a"), WIN)],
    ),
    "burn two targets with two shots": marines(
        "a" + "." * 20 + "b",
        more=[{"kind": "flamer", "at": [10, 0], "facing": "E", "ammo": 2}],
        then=[*(when(burns(region), adds(), once=True) for region in "ab"), when(counter(n=2), WIN)],
    ),
    "burn the target, and bring everyone home": marines(
        *("#######aaa", ">>>....aaa", "###.###aaa", "###.######"),
        kinds={"0,1": "flamer"},
        exits=[gate("0,1", "W")],
        turns=20,
        sections=[[square for y in range(3) for square in run(7, 9, y)]],
        then=[
            when(burns("a"), sets()),
            when(count("dead", side="marines"), LOSE),
            when(all_of(counter(), OUT | {"n": 3}), WIN),
        ],
    ),
    "blocked short way": marines(
        *(">....W.....", "#.#######.#", "#.#######.#", "#.#######.#", "#.........#"),
        kinds={"0,0": "porter", "5,0": "guard"},
        exits=east(10),
        then=[when(OUT, WIN)],
        turns=20,
    ),
    "guarded short way": marines(
        *("#####S#####", ">..........", "#.####N##.#", "#.#######.#", "#.#######.#", "#.........#"),
        kinds={"0,1": "porter", "5,0": "guard", "6,2": "guard"},
        exits=east(10, 1),
        then=[when(OUT, WIN)],
        turns=20,
    ),
    "kill the queen": marines(
        *("......>..W", "N#########"),
        kinds={"0,1": "queen", "9,0": "drone"},
        rules=SURE_SHOT,
        turns=8,
        then=[when(count("dead", kind="queen"), WIN)],
    ),
    "wake the queen, and kill her": marines(
        *("a...>.....", "#########.", "#########."),
        rules=SURE_SHOT,
        then=[
            when(marine_in("a"), {"do": "bring-in", "kind": "queen", "at": [9, 2]}, once=True),
            when(count("dead", kind="queen"), WIN),
        ],
    ),
    "kill the drone, and spare the queen": marines(
        *(">......W", "###.####", "###N####"),
        kinds={"7,0": "queen", "3,2": "drone"},
        rules=SURE_SHOT,
        then=[when(count("dead", kind="queen"), LOSE), when(count("dead", kind="drone"), WIN)],
    ),
    "kill the queen, then leave": marines(
        *("..>.....", "#####.##", "#####N##"),
        kinds={"5,2": "queen"},
        rules=SURE_SHOT,
        exits=[gate("0,0", "W")],
        then=[when(all_of(count("dead", kind="queen"), OUT), WIN)],
    ),
    "overwatch a corridor": marines(
        ">....",
        rules=SURE_SHOT,
        blips={"start": 2, "per_turn": 1, "bag": {"1": 8, "2": 4, "3": 9}},
        entries=[gate("4,0", "E", "A")],
        then=[when(None, WIN, when="turn-end", turn=6)],
        turns=7,
    ),
    "turn round, and watch the corridor": under_siege("<......", "E"),
    "watch both ends": under_siege("......<>......", "W", "E"),
    "outrun a Stealer": marines("E...........>.........", exits=east(21), then=[when(OUT, WIN)], turns=2),
    "a Stealer reaches a square": stealers("E....a", then=[when(stealer_in("a"), LOSE)], turns=2),
    "two Stealers fill a room": stealers("EE....aa", "######aa", then=[when(stealer_in("a", n=2), LOSE)], turns=3),
    "Stealers fill a dead end": stealers("EEE....aaa", then=[when(stealer_in("a", n=3), LOSE)], turns=3),
    "a Stealer's two stages": stealers(
        "b..E...a", then=[when(stealer_in("a"), sets(), once=True), when(all_of(counter(), stealer_in("b")), LOSE)]
    ),
    "Stealers on two plates": stealers("a..EE......b", then=[when(all_of(stealer_in("a"), stealer_in("b")), LOSE)]),
    "a Stealer's trap square": stealers(
        "E...t...a", "##.###.##", "##.....##", then=[when(stealer_in("t"), WIN), when(stealer_in("a"), LOSE)]
    ),
    "a Stealer holds a place": stealers(
        "E.......a", then=[when(stealer_in("a"), adds(), when="turn-end"), when(counter(n=3), LOSE)]
    ),
    "a Stealer's switch opens the door": stealers(
        "a..E..+..b",
        kinds={"3,0": "brood"},
        rules=LOCKED,
        then=[when(stealer_in("a"), opens(6, 0)), when(stealer_in("b"), LOSE)],
    ),
    "a Stealer breaks a door that cannot be worked": stealers(
        "E..+..a", rules=LOCKED, then=[when(stealer_in("a"), LOSE)]
    ),
    "a blip must convert to count": stealers(
        "2.........a", then=[when(stealer_in("a", kind="stealer"), LOSE)], turns=3
    ),
    "a blip hides enough": stealers(".3.....aaa", then=[when(stealer_in("a", n=3), LOSE)], turns=4),
    "blips come in by the nearer entry point": stealers(
        "." * 24 + "a...",
        entries=[gate("0,0", "W", "A"), gate("27,0", "E", "B")],
        blips={"per_turn": 1},
        then=[when(stealer_in("a", n=1), LOSE)],
        turns=1,
    ),
    "a Stealer makes way for the one that counts": stealers(
        "EE......a", "####.####", kinds={"0,0": "brood"}, then=[when(stealer_in("a", kind="brood"), LOSE)]
    ),
    "be there when the clock shows 3": marines(
        ">" + "." * 14 + "a",
        then=[
            when(None, adds(), when="turn-end"),
            when(all_of(counter(n=3, compare="exactly"), marine_in("a")), WIN, when="turn-end"),
        ],
    ),
    "the clock shuts the near way too soon": marines(
        "b" + "." * 22 + ">" + "." * 18 + "a",
        turns=5,
        then=[
            when(None, adds(), when="turn-end"),
            when(all_of(no(counter()), marine_in("a")), WIN),
            when(marine_in("b"), WIN),
        ],
    ),
    "a roll call": marines(
        "a>.......b",
        then=[
            when(no(marine_in("a")), LOSE, when="turn-end", turn=2),
            when(marine_in("b"), WIN, when="turn-end", turn=5),
        ],
    ),
    "a tripwire locks the exit": marines(
        *(">..t...", "#.###.#", "#.....#"),
        exits=east(6),
        then=[when(marine_in("t"), {"do": "lock-exit"}), when(OUT, WIN)],
    ),
    "a tripwire shuts the door ahead": marines(
        *(">..t..../.", "#.###.####", "#.....####"),
        kinds={"0,0": "porter"},
        rules=LOCKED,
        exits=east(9),
        then=[when(marine_in("t"), shuts(8, 0)), when(OUT, WIN)],
    ),
    "shut in before the other errand": marines(
        "b.......>./.a",
        kinds={"8,0": "porter"},
        rules=LOCKED,
        then=[
            when(marine_in("a"), adds(), shuts(10, 0), once=True),
            when(marine_in("b"), adds(), once=True),
            when(counter(n=2), WIN),
        ],
    ),
    "the near switch shuts the far door": marines(
        "b./.....>.a",
        kinds={"8,0": "porter"},
        rules=LOCKED,
        then=[
            when(marine_in("a"), sets("x"), shuts(2, 0), once=True),
            when(marine_in("b"), sets("y"), once=True),
            when(all_of(counter("x"), counter("y")), WIN),
        ],
    ),
    "the sergeant must leave last": marines(
        ">>....",
        "#.##.#",
        kinds={"1,0": "sergeant"},
        exits=east(5),
        then=[
            when(all_of(count("exited", kind="sergeant"), no(count("exited", kind="marine"))), LOSE),
            when(OUT | {"n": 2}, WIN),
        ],
    ),
    "a door is open only while a plate is held": marines(
        "a.>>..+..b",
        "##.#######",
        kinds={"2,0": "porter", "3,0": "porter"},
        rules=LOCKED,
        then=[when(marine_in("a"), opens(6, 0)), when(no(marine_in("a")), shuts(6, 0)), when(marine_in("b"), WIN)],
    ),
    "burn in order": marines(
        "bb.<.....aa",
        kinds={"3,0": "flamer"},
        sections=[[[0, 0], [1, 0]], [[9, 0], [10, 0]]],
        then=[when(burns("a"), sets()), when(all_of(burns("b"), no(counter())), LOSE), when(burns("b"), WIN)],
    ),
    "a Stealer is shut in before its other errand": stealers(
        "b.......E./.a",
        kinds={"8,0": "brood"},
        rules=LOCKED,
        then=[
            when(stealer_in("a"), adds(), shuts(10, 0), once=True),
            when(stealer_in("b"), adds(), once=True),
            when(counter(n=2), LOSE),
        ],
    ),
    "step on a plate three times": marines(
        ">..a..",
        then=[
            when(all_of(marine_in("a"), no(counter("in"))), sets("in"), adds()),
            when(no(marine_in("a")), sets("in", 0)),
            when(counter(n=3), WIN),
        ],
    ),
    "the door shuts behind him": marines(
        ">./.t...",
        kinds={"0,0": "porter"},
        rules=LOCKED,
        exits=east(7),
        then=[when(marine_in("t"), shuts(2, 0)), when(OUT, WIN)],
    ),
    "one sergeant for two plates": marines(
        *("a.>>.b......c", "##.#.########"),
        kinds={"3,0": "sergeant"},
        then=[
            when(all_of(marine_in("a", kind="sergeant"), marine_in("b", kind="sergeant")), WIN),
            when(marine_in("c"), WIN),
        ],
    ),
    "one Marine cannot both stay and leave": marines(
        "b.........>a.", exits=east(12), then=[when(all_of(marine_in("a"), OUT), WIN), when(marine_in("b"), WIN)]
    ),
    "any action in turn 3 wins": marines(">..", then=[when({"test": "turn", "n": 3, "compare": "exactly"}, WIN)]),
    "a chain of triggers that needs an action for each": marines(
        ">.a",
        turns=1,
        retest_triggers=False,
        then=[when(counter("second"), WIN), when(counter(), sets("second")), when(marine_in("a"), sets())],
    ),
    "one at a time over the catwalk": marines(
        ">>..ttt..aa", then=[when(marine_in("t", n=2), LOSE), when(marine_in("a", n=2), WIN)]
    ),
    "kill exactly one": marines(
        "a..>...WW",
        kinds={"7,0": "drone", "8,0": "drone"},
        rules=SURE_SHOT,
        then=[
            when(all_of(count("dead", kind="drone", compare="exactly"), marine_in("a")), WIN, when="turn-end", turn=4)
        ],
    ),
    "a trap is harmless while a plate is held": marines(
        "a....>>.t..b", then=[when(all_of(marine_in("t"), no(marine_in("a"))), LOSE), when(marine_in("b"), WIN)]
    ),
    "a Stealer holds the plate for another": stealers(
        "a....EE.t..b", then=[when(all_of(stealer_in("t"), no(stealer_in("a"))), WIN), when(stealer_in("b"), LOSE)]
    ),
    "the drone must die before the queen": marines(
        *(".....>..W", "N########"),
        kinds={"0,1": "drone", "8,0": "queen"},
        rules=SURE_SHOT,
        then=[
            when(all_of(count("dead", kind="queen"), no(count("dead", kind="drone"))), LOSE),
            when(count("dead", kind="queen"), WIN),
        ],
    ),
    "a trap that is armed every other turn": marines(
        ">.....t..a",
        then=[
            when(None, adds(), when="turn-end"),
            when(counter(n=2), sets(to=0), when="turn-end"),
            when(all_of(no(counter()), marine_in("t")), LOSE),
            when(marine_in("a"), WIN),
        ],
    ),
    "all but one must file out": marines(
        ">>>....", regions_too={"p": run(0, 2, 0)}, then=[when(marine_in("p", compare="exactly"), WIN, when="turn-end")]
    ),
    "one holds the plate while the other crosses and leaves": marines(
        "a..>>.tt..", exits=east(9), then=[when(all_of(marine_in("t"), no(marine_in("a"))), LOSE), when(OUT, WIN)]
    ),
    "keep the only shot for turn 3": marines(
        "......a",
        more=[{"kind": "flamer", "at": [0, 0], "facing": "E", "ammo": 1}],
        then=[when(burns("a"), WIN, turn=3)],
    ),
    "keep the only shot until the plate is held": marines(
        "b....>......a",
        more=[{"kind": "flamer", "at": [6, 0], "facing": "E", "ammo": 1}],
        sections=[run(0, 9, 0), run(10, 12, 0)],
        then=[when(all_of(burns("a"), marine_in("b")), WIN)],
    ),
    "a point for each who leaves": marines(
        ">>>.....", exits=east(7), then=[when(acted("exit"), adds()), when(counter(n=3), WIN)]
    ),
    "work a door": marines(">.......+.", then=[when(acted("door"), WIN)]),
    "attack anything": marines(">.....+.", then=[when(acted("attack"), WIN)]),
    "attack the door that he came in by": marines(">../aa", then=[when(acted("attack", region="a"), WIN)]),
    "shoot from a dead end": marines(">../aa", then=[when(acted("shoot", region="a"), WIN)]),
    "flame from a dead end": marines(
        ">..+aa", kinds={"0,0": "flamer"}, sections=[run(0, 3), run(4, 5)], then=[when(acted("flame", region="a"), WIN)]
    ),
    "hand it on in a room": marines(
        ">.>......aa",
        "#########aa",
        objects=[{"id": "key", "at": [4, 0]}],
        then=[when(acted("hand", region="a"), WIN)],
    ),
    "only the flamer can self-destruct": marines(
        ".>>......a",
        "#......###",
        more=[{"kind": "flamer", "at": [0, 0], "facing": "E"}],
        then=[when(acted("self-destruct", region="a"), WIN)],
    ),
    "score for two rooms at once": marines(
        "a.......<>.......b",
        then=[*(when(marine_in(room), adds(), when="turn-end") for room in "ab"), when(counter(n=12), WIN)],
        turns=9,
    ),
}
