"""Small scenarios with no enemy and generated objectives, in both games, and a search that tells which can be won."""

import random
from collections import deque

from engine.core.data import from_data
from engine.core.runtime.chance import Chance
from engine.games import game_named, game_of
from tools.rewording import add, all_of, any_of, counter, negation, set_to, trigger, turn

PLACES = "abcde"
TURN_LIMIT = 16


class Deck:
    """A lattice of corridors with a place at five of its junctions, and one Marine, who draws no CP."""

    game, win, lose = "stealers", {"do": "marines-win"}, {"do": "stealers-win"}

    def at(self, place, n=1):
        return {"test": "count", "side": "marines", "where": "region", "region": place, "n": n, "compare": "at-least"}

    def data(self, spots, start):
        return {
            "rows": [".....", ".#.#.", "....."],
            "regions": [{"name": name, "squares": [[2 * x, 2 * y]]} for name, (x, y) in spots.items()],
            "pieces": [{"kind": "marine", "at": [2 * start[0], 2 * start[1]]}],
            "blips": {"per_turn": 0},
            "rules": {"command_points": {"min": 0, "max": 0}, "kinds": {"marine": {"ap": 8}}},
        }

    def key(self, position):
        return [(piece.square, piece.facing) for piece in position.marines]


class Ship:
    """The same lattice in rooms, with one of the crew. The Intruder is sealed off."""

    game, win, lose = "intruder", {"do": "win"}, {"do": "lose"}

    def at(self, place, n=1):
        return {"test": "crew", "room": place, "n": n, "compare": "at-least"}

    def data(self, spots, start):
        names = {spot: name for name, spot in spots.items()} | {start: "start"}
        pairs = [((x, y), other) for x, y in names for other in ((x + 1, y), (x, y + 1)) if other in names]
        return {
            "rooms": [{"id": name, "at": [2 * x, 2 * y]} for (x, y), name in names.items()]
            + [{"id": "sealed", "at": [0, 6]}],
            "links": [{"between": [names[one], names[other]]} for one, other in pairs],
            "crew": [{"id": "c1", "role": "command", "room": "start"}],
            "counters": [{"room": "sealed", "kind": "intruder", "face_up": True}],
            "pool": {"intruder": 0, "animal": 0, "dummy": 0},
            "powers": [],
        }

    def key(self, position):
        return [position.phase, *((member.room, member.points) for member in position.crew)]


BOARDS = {"stealers": Deck(), "intruder": Ship()}


def scenario_of(board, objectives, seed=None, **more):
    """Without a seed, the start is in the north-west corner, with a and b east of it and c, d and e below."""
    spots = [(x, y) for y in range(2) for x in range(3)]
    if seed is not None:
        random.Random(seed).shuffle(spots)
    data = board.data(dict(zip(PLACES, spots[1:], strict=True)), spots[0])
    named = [{"name": f"t{number}"} | each for number, each in enumerate(objectives)]
    return from_data(
        game_named(board.game).scenario_type, data | {"objectives": named, "turn_limit": TURN_LIMIT} | more
    )


def _stage(board, rng, name, gate):
    """Triggers that count only once `gate` holds, and the condition that tells that the stage is done."""
    one, two, three = (board.at(place) for place in rng.sample(PLACES, 3))

    def when(condition, *effects, **more):
        return trigger(all_of(*gate, condition), *effects, **more)

    held = when(one, add(name), when="turn-end")
    return rng.choice(
        [
            ([when(one, set_to(name, 1), once=rng.random() < 0.5)], counter(name)),
            ([when(any_of(one, two), set_to(name, -1))], counter(name, -1, "at-most")),
            ([when(each, add(name), once=True) for each in (one, two, three)], counter(name, rng.randint(2, 3))),
            (
                [when(all_of(at, counter(name, n, "exactly")), add(name)) for n, at in enumerate((one, two))],
                counter(name, 2),
            ),
            ([when(one, add(name, 3), once=True), when(two, add(name, -1), once=True)], counter(name, 2, "exactly")),
            ([held], counter(name, 2)),
            ([held, trigger(all_of(negation(one), counter(name, 1, "at-most")), set_to(name, 0))], counter(name, 2)),
            ([when(one, set_to(name, 1), turn=rng.randint(2, 4))], counter(name)),
            ([when(one, set_to(name, 1)), trigger(two, set_to(name, 0))], counter(name)),
        ]
    )


def _twist(board, rng):
    place, other = (board.at(each) for each in rng.sample(PLACES, 2))
    alarms = [trigger(each, add("alarm"), once=True) for each in (place, other)]
    return rng.choice(
        [
            [],
            [trigger(place, board.lose)],
            [trigger(all_of(place, counter("off", 0, "at-most")), board.lose), trigger(other, set_to("off", 1))],
            [trigger(counter("off", 0, "at-most"), board.lose, when="turn-end", turn=2), trigger(place, add("off"))],
            [trigger(negation(place), board.lose, when="turn-end", turn=2)],
            [*alarms, trigger(counter("alarm", 2), board.lose)],
            [trigger(all_of(place, turn(TURN_LIMIT + 1)), board.win)],
            [trigger(all_of(place, other), board.win)],
        ]
    )


def story(game, seed):
    """One or two stages and then a last action, with a trap, a deadline or a false way to win."""
    board, rng = BOARDS[game], random.Random(seed)
    objectives, gate = _twist(board, rng), []
    for name in ("first", "second")[: rng.randint(1, 2)]:
        triggers, done = _stage(board, rng, name, gate if rng.random() < 0.7 else [])
        objectives, gate = objectives + triggers, [*gate, done]
    last = rng.choice([[], [board.at(rng.choice(PLACES))], [board.at(rng.choice(PLACES)), turn(4)]])
    return scenario_of(board, [*objectives, trigger(all_of(*gate, *last), board.win)], seed)


def can_be_won(scenario, turns):
    """By a breadth-first search of the real rules, within so many turns. It may miss a win, but never invents one."""
    board = BOARDS[scenario.game]
    start = game_of(scenario).prepare(scenario).start(Chance(1))
    waiting, seen = deque([start]), set()
    while waiting:
        state = waiting.popleft()
        if state.winner == 0:
            return True
        marks = [min(mark, 4) for mark in state.marks]  # no story tests a higher number
        key = (state.turn, state.to_move(), *marks, *board.key(state.position))
        if not state.is_over() and state.turn <= turns and key not in seen:
            seen.add(key)
            for move in state.legal_moves():
                waiting.append(state.clone())
                waiting[-1].apply(move)
    return False
