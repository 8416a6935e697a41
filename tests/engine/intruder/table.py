"""A small ship on which a test sets out pieces, forces the dice and makes moves.

Every room has a door to the hall, and counters stay where they are unless a test gives other exits.
"""

from engine.core.data import from_data
from engine.core.runtime.chance import scripted
from engine.core.runtime.state import NOBODY
from engine.intruder.game import GAME
from engine.intruder.scenario.model import Scenario

KINDS = {
    "bridge": "command",
    "hall": "corridor",
    "lab": "lab",
    "shop": "workshop",
    "armoury": "arms",
    "core": "computer",
    "cold": "freezer",
    "lock": "airlock",
    "bay": "shuttle",
    "den": "room",
}
# It never attacks or grows, so that a test rolls only the dice that it is about.
TAME = {"stages": {stage: {"attacks_on": 0, "grows_on": 0} for stage in "12345"}}
WHOLE_TURN = "end, end, end"


def _member(number, text):
    role, room, *items = text.split()
    return {"id": f"c{number}", "role": role, "room": room, "items": items}


def _counter(text):
    kind, room, *up = text.split()
    return {"room": room, "kind": None if kind == "?" else kind, "face_up": bool(up)}


def scenario_of(crew, counters="intruder den", items="", exits=None, **more):
    """`crew` is like "command lab dart, science hall"; `counters` like "intruder lab, animal den up, ? bay"."""
    data = {
        "rooms": [{"id": id, "kind": kind, "exits": [(exits or {}).get(id)] * 6} for id, kind in KINDS.items()],
        "links": [{"between": ["hall", id]} for id in KINDS if id != "hall"],
        "crew": [_member(number, text) for number, text in enumerate(crew.split(","), 1)],
        "counters": [_counter(text) for text in counters.split(",") if text],
        "items": [dict(zip(("kind", "room"), text.split(), strict=True)) for text in items.split(",") if text],
        "pool": {"intruder": 0, "animal": 0, "dummy": 0},
        "powers": [],
    }
    return from_data(Scenario, data | more)


class Table:
    def __init__(self, *pieces, dice=(), seed=1, **more):
        self.state = GAME.prepare(scenario_of(*pieces, **more)).start(scripted(seed, list(dice), []), logged=True)

    def play(self, moves, dice=None):
        """With `dice`, these moves must roll exactly those."""
        script = self.state.chance.dice_script
        script.force(list(dice or []))
        before = len(script.so_far())
        for move in moves.split(","):
            self.state.play(move)
        assert dice is None or script.so_far()[before:] == list(dice)
        return self

    def __getitem__(self, path):
        value = self.state.view(NOBODY)
        for key in path.split("/"):
            value = value and value.get(key)
        return value

    def offers(self, verb):
        return {move for move in self.state.legal_texts() if move.split()[0] == verb}

    def refuses(self, move):
        assert move not in self.state.legal_texts()
        return self.state.refusal(move)

    @property
    def rolled(self):
        return self.state.chance.dice_script.so_far()

    @property
    def ending(self):
        return (GAME.winner_id(self.state.winner), self.state.reason) if self.state.is_over() else None
