"""What the crew have to work with. Only triggers add to these, so they are the planner's preconditions."""

from typing import final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, CERTAIN, Atom, Fluent, at_least
from engine.core.runtime.state import NOBODY, State
from engine.core.runtime.triggers import AllHold, Test
from engine.intruder.bots.abilities import best_bonus, may_attack_at, restrains_on, roll_of
from engine.intruder.bots.goals.fluent import COUNTLESS, position_of
from engine.intruder.bots.knowledge import ShipKnowledge, offspring_left
from engine.intruder.rules import terms
from engine.intruder.rules.odds import result_chance
from engine.intruder.rules.terms import ANIMAL, HELD_ANIMAL, INTRUDER, OFF, UNKNOWN


class Supply(Fluent):
    def __init__(self, ship: ShipKnowledge, key: str, start: i64, is_brought: bool, words: str) -> None:
        super().__init__(key, 0, COUNTLESS, NOBODY, ANYONE)
        self.ship = ship
        self.start = start
        self.is_brought = is_brought
        self.words = words

    def ever(self) -> i64:
        """The most that there can be."""
        return COUNTLESS if self.is_brought else self.start

    def at_least(self, amount: i64) -> Test:
        """As a precondition. Where no trigger brings any, the fluents' own bounds and costs say enough."""
        return at_least(self, amount) if self.is_brought and amount > 0 else AllHold([])

    def may_reach(self, state: State, amount: i64) -> bool:
        return self.is_brought or self.value(state) >= amount

    def clause(self, atom: Atom) -> str:
        return f"the crew can get at {self.words}" + (f", {atom.amount()}" if atom.low > 1 else "")


@final
class ItemSupply(Supply):
    """Those that the crew hold, can fetch or can build."""

    def __init__(self, ship: ShipKnowledge, item: i64) -> None:
        start = ship.stock(ship.start, ship.opening.items, item) + ship.buildable(ship.start, item)
        is_brought = any(effect.item == item and ship.is_walkable[effect.room] for effect in ship.brought_items)
        super().__init__(
            ship, f"supply of {ship.tables.items[item].name}", start, is_brought, ship.tables.items[item].words
        )
        self.item = item

    def value(self, state: State) -> i64:
        position = position_of(state)
        return self.ship.stock(position, position.lying, self.item) + self.ship.buildable(position, self.item)


def _placed(ship: ShipKnowledge, kind: i64, in_pool: i64) -> i64:
    """The most counters of a kind that can begin within the crew's reach."""
    kinds = [int(placing.kind) for placing in ship.opening.placings if ship.is_in_range[placing.room]]
    return kinds.count(kind) + min(in_pool, kinds.count(UNKNOWN))


@final
class IntruderSupply(Supply):
    """Those that are beaten, may be within reach, or may yet be born."""

    def __init__(self, ship: ShipKnowledge) -> None:
        start = _placed(ship, INTRUDER, ship.opening.intruders)
        if start > 0 and (offspring_left(ship.start) > 0 or ship.grants_multiplying):
            start = max(start, ship.numbers.most_intruders)
        is_brought = any(effect.kind == INTRUDER and ship.is_in_range[effect.room] for effect in ship.brought_counters)
        super().__init__(ship, "supply of Intruders", start, is_brought, "an Intruder")

    def value(self, state: State) -> i64:
        position = position_of(state)
        within_reach = min(position.intruders, (self.ship.intruders_in_range(position) + CERTAIN - 1) // CERTAIN)
        return position.killed + position.frozen + within_reach + (offspring_left(position) if within_reach else 0)


@final
class AnimalSupply(Supply):
    """Those that are stowed, caught, or may be loose within reach."""

    def __init__(self, ship: ShipKnowledge) -> None:
        start = ship.stock(ship.start, ship.opening.items, HELD_ANIMAL)
        start += ship.stock(ship.start, ship.opening.items, terms.CAGED_ANIMAL)
        start += (
            _placed(ship, ANIMAL, 0) + len(ship.opening.named_animals) + ship.opening.animals
        )  # any in the box may come out with a hiding Intruder
        is_brought = any(effect.kind == ANIMAL or effect.kind == UNKNOWN for effect in ship.brought_counters) or any(
            effect.item == HELD_ANIMAL or effect.item == terms.CAGED_ANIMAL for effect in ship.brought_items
        )
        super().__init__(ship, "supply of animals", start, is_brought, "an animal")

    def value(self, state: State) -> i64:
        position, ship = position_of(state), self.ship
        found = position.stowed + ship.stock(position, position.lying, HELD_ANIMAL)
        for counter in position.counters:
            is_unseen = counter.kind == UNKNOWN
            may_be_one = is_unseen and position.stack_intruders[counter.stack] < position.stack_sizes[counter.stack]
            if ship.is_in_range[counter.room] and (may_be_one or counter.kind == ANIMAL):
                found += 1
        return found + ship.stock(position, position.lying, terms.CAGED_ANIMAL)


def can_harm(ship: ShipKnowledge, item: i64) -> bool:
    """Whether an item may kill or control an Intruder, at a life stage that it can reach."""
    for stage in range(ship.start.stage, len(ship.tables.stages) + 1):
        row = ship.tables.stages[stage - 1]
        rules = ship.tables.items[item]
        bonus = best_bonus(ship.tables, roll_of(rules))
        if restrains_on(row, rules, True, bonus) + restrains_on(row, rules, False, bonus) > 0:
            return True
        is_allowed = may_attack_at(ship.tables, item, stage)
        if is_allowed and result_chance(ship.start, ship.numbers.crew_action, item, terms.KILLED | terms.ASLEEP, 0) > 0:
            return True
        if row.grows_on == 0 and not ship.forces_growth:
            break
    return False


@final
class WeaponSupply(Supply):
    """The items that can harm an Intruder. It is a precondition only where the crew have no other means."""

    def __init__(self, ship: ShipKnowledge) -> None:
        self.items = [ItemSupply(ship, item) for item in ship.tables.real_items if can_harm(ship, item)]
        may_stray = any(ship.has_switch(room) for room in ship.wanders_into())
        is_needed = not may_stray and not can_harm(ship, terms.IMPROVISED)
        start = sum([int(each.start) for each in self.items])
        is_brought = is_needed and any(each.is_brought for each in self.items)
        super().__init__(ship, "supply of weapons", start, is_brought, "a weapon that can harm it")

    def value(self, state: State) -> i64:
        return sum([int(each.value(state)) for each in self.items])


@final
class CountdownStarted(Fluent):
    """1 while the countdown runs. It stands for a trigger's part in that; arming belongs to `Countdown`."""

    def __init__(self) -> None:
        super().__init__("countdown started", 0, 1, NOBODY, NOBODY)

    def value(self, state: State) -> i64:
        return 0 if position_of(state).countdown == OFF else 1

    def clause(self, atom: Atom) -> str:
        return "the countdown has started" if atom.admits(1) else "the countdown is off"
