"""Puzzles with objects, consoles, ladders, locks and the later weapons. They are drawn as in `puzzles.py`."""

from tests.engine.stealers.bots.puzzles import (
    KINDS,
    LOSE,
    OUT,
    ROOTED,
    WIN,
    adds,
    all_of,
    burns,
    count,
    counter,
    east,
    marine_in,
    marines,
    no,
    sets,
    stealer_in,
    stealers,
    when,
)
from tests.engine.stealers.table import gate


def thing(x, y=0, name="relic", **more):
    return {"id": name, "at": [x, y]} | more


def crate(x, y=0, name="crate", **more):
    return thing(x, y, name, portable=False, blocks=True, **more)


def it_is(state, name="relic", **more):
    return {"test": "object", "object": name, "is": state} | more


def console(x, y, *effects, **more):
    return {"when": "use", "at": [x, y], "ap": 2, "effects": list(effects)} | more


def with_kinds(weapons=None, **kinds):
    return {"kinds": KINDS | kinds, "weapons": weapons or {}}


def dead(kind, n=1):
    return count("dead", kind=kind, n=n)


def vent(region, **more):
    return {"do": "kill", "region": region} | more


RESCUED = when(it_is("exited"), WIN)
NO_CP = {"command_points": {"min": 0, "max": 0}}
WEST = [gate("0,0", "W")]
UNLOCKS = {"do": "lock-door", "at": [5, 0], "to": "unlocked"}
FRAIL = {"portable": False, "hits": 2, "toughness": 3}
RIFLE = {"kill_score": 1, "jams": False}

PUZZLES = {
    "fetch it and carry it out": marines("..>....", then=[RESCUED], objects=[thing(6)], exits=WEST),
    "fetch it with a squad in a corridor": marines(".>>>....", then=[RESCUED], objects=[thing(7)], exits=WEST),
    "catch what wanders": marines(
        *("..>.....", "###.....", "###....."), then=[RESCUED], objects=[thing(6, 2, wanders=2)], exits=WEST, turns=20
    ),
    "one Marine brings two objects": marines(
        "a..>....",
        then=[when(all_of(it_is("loose", region="a"), it_is("loose", "idol", region="a")), WIN)],
        objects=[thing(5), thing(7, name="idol")],
        turns=20,
    ),
    "put one down to take another": marines(
        "..>...", then=[RESCUED], objects=[thing(2, name="idol", carried=True), thing(5)], exits=WEST
    ),
    "hand it down the line": marines(
        ">>>....", then=[RESCUED, when(OUT | {"n": 2}, LOSE)], objects=[thing(0, carried=True)], exits=east(6), turns=4
    ),
    "hand it to nobody who must stay aboard": marines(
        ">>.....",
        "#.#####",
        kinds={"1,0": "sergeant"},
        then=[when(count("exited", side="marines", kind="sergeant"), LOSE), RESCUED],
        objects=[thing(0, carried=True)],
        exits=east(6),
    ),
    "take it from one who cannot walk": marines(
        ">...<...",
        kinds={"0,0": "cripple"},
        rules=with_kinds(cripple={"forward": 20, "backward": 20}),
        then=[RESCUED],
        objects=[thing(0, carried=True)],
        exits=east(7),
    ),
    "recover it from the fallen": marines(
        *("...>..", "#.####", "#^####"),
        kinds={"3,0": "bearer"},
        regions_too={"bay": [[3, 0]]},
        then=[{"when": "turn-start", "turn": 1, "effects": [{"do": "kill", "region": "bay"}]}, RESCUED],
        objects=[thing(3, carried=True)],
        exits=WEST,
    ),
    "carry it round where it would be lost": marines(
        *(">..t...", "#.###.#", "#.....#"),
        then=[when(it_is("region", region="t"), LOSE), RESCUED],
        objects=[thing(0, carried=True)],
        exits=east(6),
    ),
    "it and two men must leave": marines(
        "..<>>...", then=[when(all_of(it_is("exited"), OUT | {"n": 2}), WIN)], objects=[thing(7)], exits=WEST
    ),
    "smash it": marines(">......", then=[when(it_is("destroyed"), WIN)], objects=[thing(5, **FRAIL)]),
    "burn what is too tough to smash": marines(
        *(">....###", "####.###", "####....", "####...."),
        kinds={"0,0": "flamer"},
        then=[when(it_is("destroyed"), WIN)],
        objects=[thing(6, 3, portable=False, hits=3, toughness=20)],
    ),
    "psi breaks what the dice cannot": marines(
        ">....",
        kinds={"0,0": "librarian"},
        then=[when(it_is("destroyed"), WIN)],
        objects=[thing(3, portable=False, hits=2, toughness=9)],
    ),
    "use the console": marines(">......", then=[console(5, 0, WIN)], turns=4),
    "two consoles in order": marines(
        "...>...", then=[console(6, 0, sets(), once=True), console(0, 0, WIN, condition=counter())]
    ),
    "a console that seldom answers": marines(">...", then=[console(3, 0, WIN, condition={"test": "roll", "n": 5})]),
    "a console three times, and never the other": marines(
        ">.....", then=[console(2, 0, LOSE), console(4, 0, adds()), when(counter(n=3), WIN)]
    ),
    "bring the key to the console": marines(
        "a..>...", then=[console(0, 0, WIN, condition=it_is("carried", region="a"))], objects=[thing(6)]
    ),
    "a console gives the object": marines(
        "..>....",
        then=[console(6, 0, {"do": "place-object", "object": "relic", "at": [3, 0]}, once=True), RESCUED],
        objects=[{"id": "relic"}],
        exits=WEST,
    ),
    "a console unlocks the door": marines(
        "...>.+..",
        kinds={"3,0": "porter"},
        then=[console(0, 0, UNLOCKS), when(OUT, WIN)],
        locked_doors=[[5, 0]],
        exits=east(7),
    ),
    "a console unlocks the exit": marines(
        "...>...",
        then=[console(0, 0, {"do": "lock-exit", "to": "unlocked"}), when(OUT, WIN)],
        exits=[gate("6,0", "E", locked=True)],
    ),
    "a console takes the crate away": marines(
        "...>....",
        then=[console(0, 0, {"do": "remove-object", "object": "crate"}), when(OUT, WIN)],
        objects=[crate(5)],
        exits=east(7),
    ),
    "a console vents the cell": marines(
        ">....#W",
        kinds={"6,0": "queen"},
        regions_too={"cell": [[6, 0]]},
        then=[console(4, 0, {"do": "kill", "region": "cell"}), when(dead("queen"), WIN)],
    ),
    "go round the squares that kill": marines(
        *(">..t...", "#.###.#", "#.....#"),
        then=[when(marine_in("t"), {"do": "kill", "region": "t"}), when(OUT, WIN)],
        exits=east(6),
    ),
    "switch off the squares that kill": marines(
        "a..>..t...",
        then=[when(marine_in("a"), sets()), when(no(counter()), {"do": "kill", "region": "t"}), when(OUT, WIN)],
        exits=east(9),
    ),
    "leave before the room is vented": marines(
        "..ttt>t",
        regions_too={"room": [[x, 0] for x in range(2, 7)]},
        then=[
            when({"test": "turn", "n": 3}, {"do": "kill", "region": "room"}),
            when(None, WIN, when="turn-end", turn=4),
        ],
    ),
    "switch off the gas in the goal": marines(
        "...>..aa",
        then=[
            console(0, 0, sets()),
            when(no(counter()), vent("a")),
            when(marine_in("a"), adds("held"), when="turn-end"),
            when(counter("held", 2), WIN),
        ],
    ),
    "switch off the gas that is too long to run through": marines(
        "..>tttttttttttt.",
        rules=NO_CP,
        then=[console(0, 0, sets()), when(no(counter()), vent("t"), when="turn-end"), when(OUT, WIN)],
        exits=east(15),
        turns=12,
    ),
    "set out in time from a large room": marines(
        ".ttttttttttt<",
        rules=NO_CP,
        regions_too={"room": [[x, 0] for x in range(1, 13)]},
        then=[when(None, vent("room"), when="turn-start", turn=5, once=True), when(None, WIN, when="turn-end", turn=6)],
    ),
    "unlock the nearer exit": marines(
        "..>" + "." * 30,
        then=[console(1, 0, {"do": "lock-exit", "to": "unlocked"}), when(OUT, WIN)],
        exits=[gate("0,0", "W", locked=True), gate("32,0", "E")],
        turns=2,
    ),
    "burn what lies behind a locked door": marines(
        ".>..+aa", kinds={"1,0": "flamer"}, locked_doors=[[4, 0]], then=[when(burns("a"), WIN)], turns=20
    ),
    "break a door for one who cannot": marines(
        *(">>...+.a", "##..####"),
        kinds={"0,0": "porter"},
        locked_doors=[[5, 0]],
        then=[when(marine_in("a", kind="porter"), WIN)],
        turns=15,
    ),
    "burn it only once the wait is over": marines(
        ">...aa",
        kinds={"0,0": "flamer"},
        then=[],
        stages=[{"steps": [{"step": "survive", "turns": 8}]}, {"steps": [{"step": "burn", "region": "a"}]}],
    ),
    "a Stealer locks the way out": stealers(
        ">" + "." * 14,
        "#" * 15,
        "E..############",
        then=[
            console(2, 2, {"do": "lock-exit", "to": "locked"}, side="stealers"),
            when(OUT, WIN),
            when(None, LOSE, when="turn-end", turn=6),
        ],
        exits=east(14),
    ),
    "climb": marines(">>..#....", then=[when(OUT | {"n": 2}, WIN)], ladders=[[[3, 0], [5, 0]]], exits=east(8), turns=6),
    "fetch it from the other deck": marines(
        ".>>.#...#..",
        then=[RESCUED],
        ladders=[[[3, 0], [5, 0]], [[7, 0], [9, 0]]],
        objects=[thing(10)],
        exits=WEST,
        turns=16,
    ),
    "send the one who can climb": marines(
        *("<...#..a", "#.######", "#.######", "#^######"),
        kinds={"0,0": "walker"},
        rules=with_kinds(walker={"climbs": False}),
        then=[when(marine_in("a"), WIN)],
        ladders=[[[3, 0], [5, 0]]],
    ),
    "take the other ladder when an enemy holds the first": marines(
        *(">..#W..a", "..##.###", "...#.###"),
        kinds={"4,0": "queen"},
        then=[when(marine_in("a"), WIN)],
        ladders=[[[2, 0], [4, 0]], [[2, 2], [4, 2]]],
    ),
    "go round a crate": marines(
        *(">......", "#.###.#", "#.....#"), then=[when(OUT, WIN)], objects=[crate(3)], exits=east(6), turns=6
    ),
    "break a crate": marines(">......", then=[when(OUT, WIN)], objects=[crate(3, hits=2, toughness=3)], exits=east(6)),
    "no squeezing between crates": marines(
        *(">.....", "......"),
        then=[when(OUT, WIN)],
        objects=[crate(3, hits=1, toughness=2), crate(2, 1, "box", hits=9, toughness=7)],
        exits=east(5),
    ),
    "spare the crate that must last": marines(
        *(">......", "#.###.#", "#.###.#", "#.....#"),
        then=[when(it_is("destroyed", "crate"), LOSE), when(OUT, WIN)],
        objects=[crate(3, hits=1, toughness=1)],
        exits=east(6),
    ),
    "shoot down a locked door": marines(">..+...", then=[when(OUT, WIN)], locked_doors=[[3, 0]], exits=east(6)),
    "cut a locked door": marines(
        ">..+..", kinds={"0,0": "chain-fist"}, then=[when(OUT, WIN)], locked_doors=[[3, 0]], exits=east(5), turns=2
    ),
    "go round a locked door": marines(
        *(">..+...", "#.###.#", "#.....#"),
        kinds={"0,0": "porter"},
        then=[when(OUT, WIN)],
        locked_doors=[[3, 0]],
        exits=east(6),
    ),
    "reload": marines(
        ">......WW",
        kinds={"0,0": "sniper", "7,0": "guard", "8,0": "guard"},
        rules=with_kinds({"rifle": RIFLE | {"ammo": 1, "reloads": 1}}, sniper={"weapon": "rifle"}),
        then=[when(dead("guard", 2), WIN)],
    ),
    "switch to the flamer for the target": marines(
        *(">....###", "####.###", "####.aa.", "####...."),
        kinds={"0,0": "veteran"},
        rules=with_kinds(veteran={"second_weapon": "flamer"}),
        then=[when(burns("a"), WIN)],
    ),
    "switch to the gun for what fire cannot kill": marines(
        ">......W",
        kinds={"0,0": "veteran", "7,0": "salamander"},
        rules=with_kinds(
            {"rifle": RIFLE},
            veteran={"weapon": "flamer", "second_weapon": "rifle"},
            salamander=KINDS["guard"] | {"fireproof": True},
        ),
        then=[when(dead("salamander"), WIN)],
    ),
    "full auto at a file": marines(
        ">...WWWWW",
        kinds={"0,0": "gunner"} | {f"{x},0": "drone" for x in range(4, 9)},
        rules=NO_CP | with_kinds(drone=ROOTED | {"ap": 1}),
        then=[when(dead("drone", 5), WIN)],
        turns=1,
    ),
    "no full auto through a comrade": marines(
        *(">...WWW", "...<..."),
        kinds={"0,0": "gunner", "3,1": "statue"} | {f"{x},0": "drone" for x in range(4, 7)},
        rules=with_kinds(statue={"weapon": None, "forward": 20, "backward": 20}),
        then=[when(count("dead", side="marines"), LOSE), when(dead("drone", 3), WIN)],
    ),
    "psi wins the duel": marines(
        ">W",
        kinds={"0,0": "psyker"},
        rules=with_kinds(psyker={"weapon": None, "psi": 20}),
        then=[when(dead("stealer"), WIN)],
        turns=2,
    ),
    "pick up what they are after": marines(
        "<.........W",
        kinds={"0,0": "champion", "10,0": "crawler"},
        rules=with_kinds(
            champion={"weapon": None, "combat_bonus": 6, "flank_bonus": 6},
            crawler={"side": "stealers", "weapon": None, "ap": 3},
        ),
        then=[when(it_is("destroyed"), LOSE), when({"test": "turn", "n": 7}, WIN, when="turn-end")],
        objects=[thing(3, hits=1, toughness=1)],
    ),
    "stand guard over what cannot be moved": marines(
        *("<..........W", "###.########"),
        kinds={"0,0": "champion", "11,0": "crawler"},
        rules=with_kinds(
            champion={"weapon": None, "combat_bonus": 6, "flank_bonus": 6},
            crawler={"side": "stealers", "weapon": None, "ap": 3},
        ),
        then=[when(it_is("destroyed"), LOSE), when({"test": "turn", "n": 7}, WIN, when="turn-end")],
        objects=[thing(3, 1, hits=1, toughness=1, portable=False)],
    ),
    "a Stealer smashes it": stealers("E.......", then=[when(it_is("destroyed"), LOSE)], objects=[thing(7, **FRAIL)]),
    "a blip converts to smash it": stealers(
        "1..........", then=[when(it_is("destroyed"), LOSE)], objects=[thing(10, **FRAIL)]
    ),
    "a Stealer uses its console": stealers("E.........", then=[console(9, 0, LOSE, side="stealers")], turns=3),
    "a Stealer climbs": stealers("E...#...a", then=[when(stealer_in("a"), LOSE)], ladders=[[[3, 0], [5, 0]]], turns=2),
    "a blip climbs": stealers("1...#...a", then=[when(stealer_in("a"), LOSE)], ladders=[[[3, 0], [5, 0]]], turns=2),
    "a Stealer breaks a crate": stealers(
        "E......a", then=[when(stealer_in("a"), LOSE)], objects=[crate(3, hits=2, toughness=4)]
    ),
    "a Stealer goes round a crate": stealers(
        *("E.....a", "#.###.#", "#.....#"), then=[when(stealer_in("a"), LOSE)], objects=[crate(3)], turns=3
    ),
    "a blip converts to break a locked door": stealers(
        "1..+...a", then=[when(stealer_in("a"), LOSE)], locked_doors=[[3, 0]]
    ),
    "Stealers break in to a Marine": stealers(
        "EE...+...>",
        kinds={"9,0": "statue"},
        rules=with_kinds(statue={"weapon": None, "ap": 1, "forward": 20, "backward": 20, "combat_bonus": -6}),
        then=[when(dead("statue"), LOSE)],
        locked_doors=[[5, 0]],
    ),
    "Stealers climb to a Marine": stealers(
        "1...#....>",
        kinds={"9,0": "statue"},
        rules=with_kinds(statue={"weapon": None, "ap": 1, "forward": 20, "backward": 20, "combat_bonus": -6}),
        then=[when(dead("statue"), LOSE)],
        ladders=[[[3, 0], [5, 0]]],
    ),
    "wait at the console": marines(
        ">...",
        then=[
            console(2, 0, WIN, turn=3),
            console(2, 0, LOSE, condition={"test": "turn", "n": 2, "compare": "at-most"}),
        ],
    ),
    "a trap spares them while it is carried": marines(
        "...>..t..b",
        objects=[thing(0)],
        then=[when(all_of(marine_in("t"), no(it_is("carried"))), LOSE), when(marine_in("b"), WIN)],
    ),
    "to leave it whole loses": marines(
        "...>....",
        objects=[thing(0, **FRAIL)],
        exits=east(7),
        then=[when(all_of(OUT, no(it_is("destroyed"))), LOSE), when(OUT, WIN)],
    ),
}
