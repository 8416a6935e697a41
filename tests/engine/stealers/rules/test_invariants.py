"""What must hold after every move of random games on generated boards."""

from random import Random

import pytest

from engine.core.runtime.chance import Chance
from engine.core.runtime.state import NOBODY
from engine.stealers.game import GAME
from engine.stealers.scenario.squares import AHEAD, square_of
from tests.engine.stealers.generate import random_scenario
from tests.engine.stealers.sight import reference_sight

# Uniformly random Marines blow themselves up before most of the rules are reached.
WEIGHTS = {"self-destruct": 0.01, "end": 0.1, "turn": 0.4, "move": 2, "enter": 4, "attack": 4}


def pick(rng, moves):
    verbs = sorted({move.split()[0] for move in moves})
    (verb,) = rng.choices(verbs, [WEIGHTS.get(verb, 1) for verb in verbs])
    return rng.choice([move for move in moves if move.split()[0] == verb])


def blips_in_sight(scenario, view):
    pieces = {square_of(place): piece for place, piece in view["pieces"].items()}
    closed = {square_of(place) for place, door in view["doors"].items() if door == "closed"}
    walls = {(x, y) for y, row in enumerate(scenario.rows) for x, tile in enumerate(row) if tile == "#"}
    loose = {name: square_of(thing["at"]) for name, thing in view["objects"].items() if thing["is"] == "loose"}
    crates = {loose[thing.id] for thing in scenario.objects if thing.blocks and thing.id in loose}
    blockers = walls | crates | closed | set(pieces) | set(map(square_of, view["flames"]))
    for (x, y), marine in pieces.items():
        if scenario.rules.side_of(marine["kind"]) == "marines":
            dx, dy = AHEAD[marine["facing"]]
            for blip in (at for at, piece in pieces.items() if scenario.rules.is_blip(piece["kind"])):
                if (blip[0] - x) * dx + (blip[1] - y) * dy >= 0 and reference_sight((x, y), blip, blockers):
                    yield blip


def marines_in(scenario, view):
    return [piece for piece in view["pieces"].values() if scenario.rules.side_of(piece["kind"]) == "marines"]


@pytest.mark.parametrize("seed", range(40))
def test_random_play(seed):
    scenario, rng = random_scenario(seed), Random(seed)
    state = GAME.prepare(scenario).start(Chance(seed))
    view = state.view(NOBODY)
    for _ in range(5000):
        if state.is_over():
            return
        moves = state.legal_texts()
        assert len(set(moves)) == len(moves) > 0
        for place, piece in view["pieces"].items():
            assert scenario.tile(square_of(place)) != "#" and view["doors"].get(place) != "closed"
            assert piece["ap"] >= 0 and piece.get("ammo", 0) >= 0
            assert not (piece.get("overwatch") and piece.get("jammed")) or scenario.rules.unjam_keeps_overwatch
            assert not (piece.get("overwatch") and piece.get("guard"))
        for name, thing in view["objects"].items():
            assert thing["is"] != "carried" or view["pieces"][thing["at"]]["carries"] == name
            assert not (thing["is"] == "loose" and "hits" in thing and thing["at"] in view["flames"])
        if state.phase_name() != "setup" and not moves[0].startswith(("face", "place")) and "pass" not in moves:
            assert marines_in(scenario, view)
            assert list(blips_in_sight(scenario, view)) == []
        move, before = pick(rng, moves), view
        verb, *words = move.split()
        if verb in ("move", "place", "deploy"):
            assert words[verb == "move"] not in before["pieces"]
        state.play(move)
        view = state.view(NOBODY)
        assert view["cp"] >= 0 and view["kills"] >= before["kills"] and set(view["doors"]) <= set(before["doors"])
        if (
            verb != "end"
            and view["kills"] == before["kills"]
            and len(marines_in(scenario, view)) >= len(marines_in(scenario, before))
        ):
            decoys = sum(piece.get("value") == 0 for piece in before["pieces"].values())
            assert len(view["pieces"]) >= len(before["pieces"]) - decoys, "a piece was covered by another"
    pytest.fail("the game does not end")
