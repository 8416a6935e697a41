"""Objectives as the forms let a designer make them: any card, condition or effect, with any of its fields filled in."""

import random

from pydantic import ValidationError

from engine.core.data import from_data
from engine.core.errors import DeckplanError
from engine.core.fields import shapes
from engine.core.model import Ref
from engine.core.problems import errors_in
from engine.games import game_of
from tests.engine.intruder import generate as ships
from tests.engine.stealers import generate as boards

_DEEPEST = 7


class Filler:
    """Goes by the models' own shapes, so that a new kind of card is tried without being listed here."""

    def __init__(self, scenario, seed):
        self.scenario, self.luck, self.made = scenario, random.Random(seed), 0
        rows = getattr(scenario, "rows", ())
        self.floor = [[x, y] for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != "#"]

    def value(self, shape, name="", depth=0):
        luck = self.luck
        if shape.form == "list":
            count = luck.choice((1, 1, 2, 3)) if depth < _DEEPEST else 0
            return [self.value(shape.part(0), name, depth + 1) for _ in range(count)]
        if ref := shape.mark(Ref):
            known = list(game_of(self.scenario).choices(self.scenario, ref.to))
            if shape.form == "text":
                return luck.choice(known or ["alarm"])
        if shape.form == "model":
            return self.model(luck.choice(shape.options), depth + 1)
        if shape.form == "row":
            return luck.choice(self.floor or [[0, 0]])
        if shape.form == "int":
            wanted = luck.randint(1, 9) if "turn" in name else luck.choice((0, 1, 1, 1, 2, 2, 3, 5))
            return min(max(wanted, shape.bound("ge") or 0), shape.bound("le") or 99)
        if shape.form == "text":
            self.made += 1
            return f"word{self.made}"
        return luck.choice(shape.options) if shape.form == "choice" else luck.random() < 0.5

    def model(self, model, depth):
        def is_filled(name, shape):
            is_needed = len(shape.options) == 1 or model.model_fields[name].is_required()
            names_a_thing = not shape.optional and (shape.mark(Ref) or shape.form in ("row", "list"))
            return is_needed or (names_a_thing and name != "effects") or self.luck.random() < odds.get(name, 0.3)

        odds = {"effects": 0.3 if depth > 1 else 1, "condition": 0.7, "when": 1, "once": 0.7, "at": 0.6}
        return {name: self.value(shape, name, depth) for name, shape in shapes(model).items() if is_filled(name, shape)}

    def with_one_more(self, key):
        """None if a file could not hold it."""
        part = self.value(shapes(type(self.scenario))[key].part(0))
        data = self.scenario.model_dump(mode="json", serialize_as_any=True, by_alias=True)
        try:
            return from_data(type(self.scenario), data | {key: [*data[key], part]})
        except (DeckplanError, ValidationError):
            return None


def drafts(seed):
    """A scenario as it grows, with the additions that have errors. The last has none."""
    base = ships.random_scenario(seed) if seed % 2 else boards.random_scenario(seed, is_equipped=seed % 4 == 0)
    filler = Filler(base.replace(objectives=()), seed)
    for key in filler.luck.choices(("stages", "throughout", "objectives"), (3, 1, 3), k=12):
        if len(getattr(filler.scenario, key)) < 3 and (draft := filler.with_one_more(key)):
            if errors_in(game_of(draft).check_parts(draft)):
                yield draft
            else:
                filler.scenario = draft
    yield filler.scenario
