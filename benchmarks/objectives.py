"""Whether a win rate hangs on how objectives are written: `python -m benchmarks.objectives [SCENARIO ...]`.

Each scenario is played as it is and in several variants, on the same seeds. A rewording, a reordering or an impossible
trigger must not move the rate by more than 4 points, and an extra way to win must not cost its owner more than that.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.analysis.running.trial import PreparedTrial, Trial
from engine.core.model import Scenario
from engine.formats.native.scenario_file import bundled
from engine.intruder.scenario.model import Scenario as Ship
from engine.stealers.scenario.model import StealersScenario
from tools.rewording import (
    Json,
    all_of,
    counter,
    meaning,
    negation,
    objectives_of,
    reordered,
    reworded,
    set_to,
    trigger,
    turn,
    with_objectives,
    written_out,
)

TOLERANCE = 0.04


class Variant(NamedTuple):
    title: str
    scenario: Scenario
    owner: int | None = None  # of an extra way to win


def extended(scenario: Scenario, title: str, *triggers: Json, owner: int | None = None, **more: Any) -> Variant:
    """An extra way to win comes last, so that it takes no win from its owner by its place alone."""
    named = [{"name": f"extra {number}"} | each for number, each in enumerate(triggers)]
    return Variant(title, with_objectives(scenario, objectives_of(scenario) + named, **more), owner)


def mission_variants(scenario: StealersScenario) -> Iterator[Variant]:
    def pieces(side: str, where: str, n: int, **more: object) -> Json:
        return {"test": "count", "side": side, "where": where, "n": n, **more}

    marines, stealers = {"do": "marines-win"}, {"do": "stealers-win"}
    squad = sum(scenario.rules.side_of(piece.kind) == "marines" for piece in scenario.pieces)
    spot = scenario.entries[0].at
    regions = [{"name": region.name, "squares": [list(at) for at in region.squares]} for region in scenario.regions]
    marked: Json = {"regions": [*regions, {"name": "spot", "squares": [list(spot)]}]}
    all_dead = trigger(pieces("marines", "dead", squad), stealers, when="turn-end", turn=2)
    yield extended(scenario, "Stealers win if all are dead at the end of turn 2", all_dead)
    crowd = trigger(pieces("stealers", "region", 5, region="spot"), stealers)
    yield extended(scenario, "Stealers win with 5 on one square", crowd, **marked)
    yield extended(scenario, "Marines win by a counter that nothing sets", trigger(counter("never"), marines))
    at_spot = pieces("marines", "region", 1, region="spot")
    yield extended(scenario, "Marines also win at an entry point", trigger(at_spot, marines), owner=0, **marked)
    late = trigger(all_of(at_spot, turn(scenario.turn_limit - 1)), marines)
    yield extended(scenario, "Marines also win there in the last turns", late, owner=0, **marked)
    yield extended(scenario, "Marines also win with 40 kills", trigger({"test": "kills", "n": 40}, marines), owner=0)
    losses = trigger(pieces("marines", "dead", squad - 1), stealers)
    yield extended(scenario, "Stealers also win with one Marine left", losses, owner=1)
    horde = trigger(pieces("stealers", "board", 25), stealers)
    yield extended(scenario, "Stealers also win with 25 on the board", horde, owner=1)
    if scenario.regions:
        nest = trigger(pieces("stealers", "region", 4, region=scenario.regions[0].name), stealers)
        yield extended(scenario, f"Stealers also win with 4 in {scenario.regions[0].name}", nest, owner=1)


def ship_variants(scenario: Ship) -> Iterator[Variant]:
    win, lose, crew = {"do": "win"}, {"do": "lose"}, len(scenario.crew)
    rooms: list[Json] = [{"test": "crew", "room": room.id} for room in scenario.rooms]
    first, last = rooms[0], rooms[-1]
    yield extended(scenario, "lost with more dead than there are", trigger({"test": "deaths", "n": crew + 1}, lose))
    yield extended(scenario, "won with more in a room than there are", trigger(first | {"n": crew + 1}, win))
    yield extended(scenario, "won by a counter that nothing sets", trigger(counter("never"), win))
    yield extended(scenario, "also won if everyone escapes", trigger({"test": "escaped", "n": crew}, win), owner=0)
    late = trigger(all_of(first, turn(min(40, scenario.turn_limit))), win)
    yield extended(scenario, "also won in a room from turn 40", late, owner=0)
    errand = trigger(first, set_to("been", 1)), trigger(all_of(counter("been"), last | {"n": crew}), win)
    yield extended(scenario, "also won by visiting a room, then gathering in another", *errand, owner=0)
    yield extended(scenario, "also won by stowing 3 animals", trigger({"test": "stowed", "n": 3}, win), owner=0)


def variants(scenario: Scenario) -> Iterator[Variant]:
    for seed in range(2):
        yield Variant(f"rewording {seed + 1}", reworded(scenario, random.Random(seed)))
    opposites = objectives_of(scenario)
    for each in opposites:
        condition = each.get("condition") or {}
        if condition.get("compare") == "at-least" and condition["test"] != "countdown":
            each["condition"] = negation(condition | {"compare": "at-most", "n": condition["n"] - 1})
    yield Variant("“at least n” as “not at most n − 1”", with_objectives(scenario, opposites))
    yield Variant("reordering", reordered(scenario, random.Random(0)))
    if isinstance(scenario, StealersScenario):
        yield from mission_variants(scenario)
    elif isinstance(scenario, Ship):
        yield from ship_variants(scenario)


def rates(scenario: Scenario, games: int) -> tuple[float, float]:
    summary = PreparedTrial(Trial(scenario)).play(range(games), tallied=False).summary
    return summary.rate(0).value, summary.rate(1).value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=bundled())
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--skip-equal", action="store_true", help="play no variant whose goals equal the original's")
    options = parser.parse_args()
    played = skipped = misses = 0
    for name in options.scenarios:
        scenario = written_out(name)
        before = rates(scenario, options.games)
        print(f"{name}: {before[0]:.1%} against {before[1]:.1%}")
        for title, variant, owner in variants(scenario):
            if options.skip_equal and meaning(variant) == meaning(scenario):
                skipped += 1
                print(f"  not played, same goals  {title}")
                continue
            change = rates(variant, options.games)[owner or 0] - before[owner or 0]
            missed = (abs(change) if owner is None else -change) > TOLERANCE
            played, misses = played + 1, misses + missed
            print(f"  {100 * change:+6.1f} {'MISSED' if missed else '':16} {title}", flush=True)
    print(f"{misses} of {played} variants missed, at {options.games:,} games each; {skipped} were not played.")
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
