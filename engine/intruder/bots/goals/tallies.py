"""Fluents of the crew's fortunes: deaths, escapes, the countdown, animals stowed and the score."""

from typing import Final, final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, CERTAIN, NEVER, TURN, Atom, at_least, at_most
from engine.core.runtime.state import NOBODY, State
from engine.core.runtime.triggers import UNBOUNDED, AllHold, AnyHolds, EndGame, Test
from engine.intruder.bots.abilities import ARMS, DISARMS, STOWS, anyone_can
from engine.intruder.bots.goals.fluent import COUNTLESS, ShipFluent, counted, position_of
from engine.intruder.bots.goals.hunt import Beaten
from engine.intruder.bots.goals.places import catching_time, crew_words, person_words
from engine.intruder.bots.goals.supplies import AnimalSupply, CountdownStarted, ItemSupply
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules import terms
from engine.intruder.rules import triggers as run
from engine.intruder.rules.controls import has_shuttle
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import ABOARD, CREW_SIDE, FACES, NOWHERE, OFF
from engine.intruder.rules.triggers import ANY_ROLE, has_role

_TIME_TO_DIE: Final[i64] = 2 * TURN


def _may_arm(ship: ShipKnowledge) -> bool:
    return len(ship.consoles) > 0 and anyone_can(ship.start, ARMS)


def _of_the_crew(ship: ShipKnowledge, atom: Atom, role: i64) -> str:
    return f"{'none' if atom.high == 0 else atom.amount()} {crew_words(ship, role)}"


@final
class Deaths(ShipFluent):
    def __init__(self, ship: ShipKnowledge) -> None:
        super().__init__(ship, run.Deaths(), "deaths", len(ship.start.crew), ANYONE, NOBODY)

    def time_to_raise(self, position: Position, amount: i64) -> i64:
        has_switch = any(
            self.ship.has_switch(room) and self.ship.is_walkable[room] for room in range(self.ship.routes.size)
        )
        is_deadly = has_switch or position.countdown != OFF or self.ship.intruders_in_range(position) > 0
        return amount * _TIME_TO_DIE if is_deadly and amount <= position.aboard() else NEVER

    def implied(self, atom: Atom) -> list[Atom]:
        return [at_most(CrewAboard(self.ship, ANY_ROLE), self.most - atom.low)] if atom.low > 0 else []

    def clause(self, atom: Atom) -> str:
        if atom.low == self.most:
            return "all the crew are dead"
        return f"{_of_the_crew(self.ship, atom, ANY_ROLE)} {'are' if atom.is_plural() else 'is'} dead"

    def command(self, side: i64, atom: Atom) -> str:
        if side != CREW_SIDE and atom.has_floor():
            return "kill all the crew" if atom.low == self.most else f"kill {atom.low} of the crew"
        return f"lose {_of_the_crew(self.ship, atom, ANY_ROLE)}"


@final
class Countdown(ShipFluent):
    """Its box, or `OFF`."""

    def __init__(self, ship: ShipKnowledge) -> None:
        most = OFF
        if ship.starts_countdown or _may_arm(ship):
            most = max([int(ship.numbers.explodes_at)] + [int(effect.box) + 1 for effect in ship.started_countdowns])
        lowered_by = CREW_SIDE if len(ship.consoles) > 0 and anyone_can(ship.start, DISARMS) else NOBODY
        super().__init__(ship, run.Countdown(), "countdown", most, ANYONE, lowered_by)
        self.least = self.start = OFF

    def value(self, state: State) -> i64:
        return position_of(state).countdown

    def precondition(self, atom: Atom) -> Test:
        is_up_to_a_trigger = atom.low > OFF and not _may_arm(self.ship)
        return at_least(CountdownStarted(), 1) if is_up_to_a_trigger else AllHold([])

    def time_to_raise(self, position: Position, amount: i64) -> i64:
        if position.countdown != OFF or not _may_arm(self.ship):
            return amount * TURN
        return self.time_to_reach(position, ARMS, self.ship.consoles) + (amount - 1) * TURN

    def time_to_lower(self, position: Position, amount: i64) -> i64:
        return self.time_to_reach(position, DISARMS, self.ship.consoles)

    def clause(self, atom: Atom) -> str:
        if atom.high == OFF:
            return "the countdown is off"
        return (
            "the countdown is running"
            if atom.low == 0 and not atom.has_ceiling()
            else f"the countdown’s box is {atom.amount()}"
        )

    def task_for_crew(self, atom: Atom) -> str:
        if atom.low > OFF:
            return "start the countdown" if atom.low == 0 else f"run the countdown to box {atom.low}"
        return "stop the countdown" if atom.high == OFF else f"stop the countdown by box {atom.high}"


@final
class Escaped(ShipFluent):
    def __init__(self, ship: ShipKnowledge) -> None:
        numbers = ship.numbers
        self.countdown = Countdown(ship)
        self.launching = at_least(self.countdown, numbers.launch_past + 1)
        most = min(len(ship.start.crew), numbers.shuttle_seats * len(ship.walkable(terms.SHUTTLE_ROOM)))
        if self.countdown.most == OFF or (numbers.launch_past + 1 >= numbers.explodes_at and not ship.starts_countdown):
            most = 0
        super().__init__(ship, run.Escaped(), "escaped", most, CREW_SIDE, NOBODY)

    def precondition(self, atom: Atom) -> Test:
        return self.countdown.precondition(self.launching) if atom.has_floor() else AllHold([])

    def time_to_raise(self, position: Position, amount: i64) -> i64:
        bays = [bay for bay in self.ship.walkable(terms.SHUTTLE_ROOM) if has_shuttle(position, bay)]
        if amount > min(position.aboard() + position.absent, len(bays) * position.numbers.shuttle_seats):
            return NEVER
        walks = [
            min([int(self.ship.walking_time(position, member, bay)) for bay in bays])
            for member in position.crew
            if member.status == ABOARD
        ]
        walks += [int(TURN)] * position.absent  # the way to the trigger that brings him is a step of its own
        boxes = self.launching.low - position.countdown
        return max(sorted(walks)[amount - 1], self.countdown.time_to_raise(position, boxes) if boxes > 0 else 0)

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        """That no Intruder stows away (I19)."""
        numbers, chance = self.ship.numbers, CERTAIN
        leaving = atom.low - self.value(state)
        while leaving > 0:
            chance = chance * (FACES - numbers.stowaway_on) // FACES
            leaving -= numbers.shuttle_seats
        return chance

    def implied(self, atom: Atom) -> list[Atom]:
        if atom.low <= 0:
            return []
        others = len(self.ship.start.crew) - atom.low
        return [at_most(CrewAboard(self.ship, ANY_ROLE), others), at_most(Deaths(self.ship), others)]

    def clause(self, atom: Atom) -> str:
        return f"{_of_the_crew(self.ship, atom, ANY_ROLE)} {'have' if atom.is_plural() else 'has'} got away"

    def task_for_crew(self, atom: Atom) -> str:
        return f"get {_of_the_crew(self.ship, atom, ANY_ROLE)} away in a shuttle"


@final
class CrewAboard(ShipFluent):
    def __init__(self, ship: ShipKnowledge, role: i64) -> None:
        most = len([member for member in ship.start.crew if has_role(member, role)])
        super().__init__(
            ship, run.CrewIn(NOWHERE, role), f"crew {role} aboard", most, ANYONE if ship.newcomers else NOBODY, ANYONE
        )
        self.role = role
        self.escaped = Escaped(ship)

    def time_to_lower(self, position: Position, amount: i64) -> i64:
        """By shuttle, as the crew would have it, or else by death."""
        time = self.escaped.time_to_raise(position, amount) if self.escaped.most > 0 else NEVER
        return time if time < NEVER else Deaths(self.ship).time_to_raise(position, amount)

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        leaving = self.value(state) - atom.high
        if side != CREW_SIDE or leaving <= 0:
            return CERTAIN
        if self.escaped.most == 0:
            return 0
        return self.escaped.chance(state, side, at_least(self.escaped, self.escaped.value(state) + leaving))

    def clause(self, atom: Atom) -> str:
        if person := person_words(self.ship, self.role):
            return f"{person} is {'' if atom.has_floor() else 'not '}aboard"
        return f"{_of_the_crew(self.ship, atom, self.role)} {'are' if atom.is_plural() else 'is'} aboard"

    def task_for_crew(self, atom: Atom) -> str:
        if person := person_words(self.ship, self.role):
            return f"keep {person} aboard" if atom.has_floor() else f"get {person} off the ship"
        return f"{'keep' if atom.has_floor() else 'leave'} {_of_the_crew(self.ship, atom, self.role)} aboard"


@final
class Stowed(ShipFluent):
    def __init__(self, ship: ShipKnowledge) -> None:
        self.animals = AnimalSupply(ship)
        self.cages = ItemSupply(ship, terms.CAGE)
        self.caged = ItemSupply(ship, terms.CAGED_ANIMAL)
        self.labs = ship.walkable(terms.LAB)
        can_stow = len(self.labs) > 0 and anyone_can(ship.start, STOWS) and self.cages.ever() + self.caged.ever() > 0
        super().__init__(ship, run.Stowed(), "stowed", self.animals.ever() if can_stow else 0, CREW_SIDE, NOBODY)
        self.gradual = True

    def precondition(self, atom: Atom) -> Test:
        if not atom.has_floor():
            return AllHold([])
        cage: Test = AllHold([])
        if self.cages.is_brought or self.caged.is_brought:
            cage = AnyHolds([at_least(self.cages, 1), at_least(self.caged, 1)])
        return AllHold([self.animals.at_least(atom.low), cage])

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        has_cage = self.cages.may_reach(state, 1) or self.caged.may_reach(state, 1)
        return super().cost(state, side, atom) if has_cage and self.animals.may_reach(state, atom.low) else NEVER

    def time_to_raise(self, position: Position, amount: i64) -> i64:
        """It takes two to cage an animal."""
        time = self.time_to_reach(position, STOWS, self.labs) + TURN
        loose = amount - self.ship.stock(position, position.lying, terms.CAGED_ANIMAL)
        if loose <= 0 or self.caged.is_brought:
            return time
        return NEVER if position.aboard() < 2 else time + loose * (catching_time(self.ship, position) + TURN)

    def clause(self, atom: Atom) -> str:
        return f"{counted(atom, 'animal is', 'animals are')} stowed"

    def task_for_crew(self, atom: Atom) -> str:
        return f"stow {'an animal' if atom.low == 1 else counted(atom, 'animal', 'animals')} in the lab"


def _asks_for_a_clear_ship(test: Test) -> bool:
    if isinstance(test, AllHold):
        return any(_asks_for_a_clear_ship(part) for part in test.tests)
    return isinstance(test, run.IntrudersLeft) and test.high == 0


def _shown_by(test: Test) -> int:
    """The Intruders that must be in sight for it to hold."""
    if isinstance(test, AllHold):
        return max([0] + [_shown_by(part) for part in test.tests])
    return max(0, int(test.low)) if isinstance(test, run.InSight) else 0


@final
class Score(ShipFluent):
    """It changes only with the tallies in `parts`, each worth so many `points`, and when the ship is lost."""

    def __init__(self, ship: ShipKnowledge) -> None:
        numbers = ship.numbers
        self.stowed, self.killed, self.frozen = Stowed(ship), Beaten(ship, True, False), Beaten(ship, False, True)
        self.parts: list[ShipFluent] = [self.stowed, self.killed, self.frozen, Deaths(ship)]
        self.points: list[int] = [numbers.stowed_score, numbers.killed_score, numbers.frozen_score, numbers.death_score]
        extremes = [self.points[index] * int(part.most) for index, part in enumerate(self.parts)]
        extremes.append(numbers.ship_lost_score)
        extremes += [int(effect.amount * COUNTLESS) for _, effect in ship.awards]
        super().__init__(ship, run.Score(), "score", sum([each for each in extremes if each > 0]), ANYONE, ANYONE)
        self.least = sum([each for each in extremes if each < 0])
        endings = [
            (rule.test, effect.winner == CREW_SIDE)
            for rules in ship.tables.triggers.by_moment
            for rule in rules
            if rule.is_written
            for effect in rule.effects
            if isinstance(effect, EndGame)
        ]
        self.ends_when_clear = any(_asks_for_a_clear_ship(test) for test, wins in endings if not wins)
        self.shown_to_win: i64 = max([0] + [_shown_by(test) for test, wins in endings if wins])

    def _from_animals(self, state: State) -> i64:
        stowed, animals = self.stowed.value(state), self.stowed.animals
        if stowed >= self.stowed.most or self.stowed.cost(state, CREW_SIDE, at_least(self.stowed, stowed + 1)) == NEVER:
            return 0
        return max(0, self.ship.numbers.stowed_score) * (
            COUNTLESS if animals.is_brought else animals.value(state) - stowed
        )

    def _for_an_intruder(self) -> i64:
        numbers = self.ship.numbers
        return max(0, max(numbers.killed_score, numbers.frozen_score if self.frozen.most > 0 else 0))

    def _spare(self, state: State, atom: Atom) -> i64:
        """How far beyond the atom's floor all the animals, Intruders and triggers that are left could take it.

        Those that a win wants in sight are left out, if it can do without them.
        """
        most = self.value(state) + self._from_animals(state) + position_of(state).intruders * self._for_an_intruder()
        for rule, award in self.ship.awards:
            times = COUNTLESS if rule.mark < 0 and rule.turn == 0 else i64(not rule.has_fired(state))
            most += max(0, award.amount) * times
        shown = min(self.shown_to_win, position_of(state).intruders) * self._for_an_intruder()
        return most - atom.low - (shown if most - shown >= atom.low else 0)

    def can_afford(self, state: State, atom: Atom, part: ShipFluent) -> bool:
        """Whether the atom's floor stays within reach if an Intruder goes to this tally now."""
        if not isinstance(part, Beaten):
            return True
        points: i64 = self.points[self.parts.index(part)]
        is_to_be_shown = position_of(state).intruders <= self.shown_to_win
        if is_to_be_shown and self.value(state) + self._from_animals(state) >= atom.low:
            return False
        is_last = self.ends_when_clear and position_of(state).intruders == 1
        if is_last and self.value(state) + points < atom.low and self._from_animals(state) > 0:
            return False
        return part.supply.is_brought or not 0 <= self._spare(state, atom) < self._for_an_intruder() - points

    def needs_animals(self, state: State, atom: Atom) -> bool:
        return 0 <= self._spare(state, atom) < self._from_animals(state)

    def means(self, state: State, atom: Atom) -> Atom | None:
        """The quickest tally that would make a false atom true by itself or, failing that, bring it nearer."""
        value = self.value(state)
        gap = atom.low - value if value < atom.low else atom.high - value
        best: Atom | None = None
        least = 2 * NEVER
        for index, part in enumerate(self.parts):
            points: i64 = self.points[index]
            if points * gap > 0 and (gap < 0 or self.can_afford(state, atom, part)):
                now = part.value(state)
                enough = now + (abs(gap) + abs(points) - 1) // abs(points)
                for wanted, handicap in [(enough, i64(0)), (now + 1, NEVER)]:
                    option = Atom(part, wanted, UNBOUNDED)
                    time = part.cost(state, CREW_SIDE, option) if wanted <= part.most else NEVER
                    if time < NEVER and time + handicap < least:
                        best, least = option, time + handicap
        return best

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        means = self.means(state, atom)
        return NEVER if means is None else means.fluent.cost(state, side, means)

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        """Less if no one tally is enough, and much less if all together may not be."""
        means = None if atom.holds(state) else self.means(state, atom)
        if means is None:
            return CERTAIN
        for index, part in enumerate(self.parts):
            after = self.value(state) + (means.low - part.value(state)) * self.points[index]
            if part is means.fluent and atom.admits(after):
                return part.chance(state, side, means)
        return CERTAIN // (2 if self.value(state) < atom.low and self._spare(state, atom) >= 0 else 8)

    def clause(self, atom: Atom) -> str:
        return f"the score is {atom.amount()}"

    def task_for_crew(self, atom: Atom) -> str:
        return f"bring the score to {atom.amount()}"
