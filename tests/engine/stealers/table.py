"""A Stealers position set up from a picture, and played by written moves with forced dice.

In a picture `^ > v <` are Marines, `N E S W` Stealers, and a digit is a blip of that value.
"""

from engine.core.data import from_data
from engine.core.runtime.chance import scripted
from engine.core.runtime.state import NOBODY
from engine.stealers.game import GAME
from engine.stealers.scenario.model import StealersScenario

MARINES, STEALERS = 0, 1
MISS, HIT = (1, 2), (6, 1)
_MARINE_FACINGS = dict(zip("^>v<", "NESW", strict=True))


def square(place):
    return [int(part) for part in place.split(",")]


def gate(place, side, name=None, **more):
    """An exit or, with a name, an entry point."""
    return {"at": square(place), "side": side} | ({"id": name} if name else {}) | more


def run(first, last, y=0):
    return [[x, y] for x in range(first, last + 1)]


def pictured(*rows, kinds=None, more=(), cp=0, blips=None, rules=None, **keys):
    pieces = []
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark in _MARINE_FACINGS:
                piece = {"kind": "marine", "facing": _MARINE_FACINGS[mark]}
            elif mark.isalnum():
                piece = {"kind": "blip", "value": int(mark)} if mark.isdigit() else {"kind": "stealer", "facing": mark}
            else:
                continue
            pieces.append(piece | {"at": [x, y], "kind": (kinds or {}).get(f"{x},{y}", piece["kind"])})
    data = {
        "rows": ["".join(mark if mark in "#+/" else "." for mark in row) for row in rows],
        # Listed against reading order, so that a rule that asks for that order has to find it.
        "pieces": [*reversed(pieces), *more],
        "blips": {"per_turn": 0, "bag": {"2": 1}} | (blips or {}),
        "rules": {"command_points": {"min": cp, "max": cp}} | (rules or {}),
    }
    return from_data(StealersScenario, data | keys)


class Table:
    def __init__(self, *rows, scenario=None, seed=1, draws=(), **keys):
        self.scenario = scenario or pictured(*rows, **keys)
        self.state = GAME.prepare(self.scenario).start(scripted(seed, [], list(draws)), logged=True)

    def do(self, moves, *dice):
        """Makes moves that are joined by `;`. Exactly these dice must be rolled."""
        script = self.state.chance.dice_script
        before = script.used
        script.force(list(dice))
        for move in moves.split(";"):
            self.state.play(move)
        assert script.used - before == len(dice), "another number of dice was rolled"
        return self

    def __getitem__(self, key):
        """A key of the full view, or the piece on a square (None if it is free)."""
        view = self.state.view(NOBODY)
        return view["pieces"].get(key) if "," in key else view[key]

    def legal(self, start=""):
        return {move for move in self.state.legal_texts() if move.startswith(start)}

    def can(self, move):
        return move in self.state.legal_texts()

    def targets(self, start):
        """The last word of each legal move that begins so."""
        return {move.split()[-1] for move in self.legal(start + " ")}

    def lurking(self, entry, key="kind"):
        return [lurker.get(key) for lurker in self["lurking"].get(entry, [])]

    def told(self, side):
        return [event for event in self.state.log if event.is_seen_by(side)]

    @property
    def to_move(self):
        return self.state.to_move()

    @property
    def moment(self):
        return self.state.turn, self.state.phase_name()

    @property
    def outcome(self):
        return (GAME.winner_id(self.state.winner), self.state.reason) if self.state.is_over() else None
