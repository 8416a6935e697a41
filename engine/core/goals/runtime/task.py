"""A scenario as a planning task, and the plans that solve it. None of this changes once it is made."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import NEVER, UNTRACKED, Atom, Change, Fluent
from engine.core.goals.runtime.domain import ANY_TIME, TURN_END, TURN_START, Domain, Victims
from engine.core.runtime.state import NOBODY


@final
class Operator:
    """One way in which a trigger fires: all its atoms hold at its timing, in a turn from `first_turn` to `last_turn`.

    It ends the game if it has a `winner`, and is then a goal. Operators of one trigger have the same `order`.
    """

    def __init__(self, name: str, order: i64, timing: i64, first_turn: i64, last_turn: i64, atoms: list[Atom]) -> None:
        self.name = name
        self.order = order
        self.timing = timing
        self.first_turn = first_turn
        self.last_turn = last_turn
        self.atoms = atoms
        self.played = [atom for atom in atoms if atom.fluent.is_played()]
        self.implied: list[Atom] = []
        self.changes: list[Change] = []
        self.alongside: list[Change] = []  # of other triggers, if it has their atoms too
        self.shuts_a_gate = False  # even one that no condition is known to need
        self.fired: Fluent | None = None  # 1 once it has, for a trigger that fires only once
        self.winner: i64 = NOBODY
        self.victims: Victims | None = None

    def is_an_alarm(self) -> bool:
        victims = self.victims
        return victims is not None and victims.is_an_alarm

    def kills_all_of(self, side: i64) -> bool:
        victims = self.victims
        return victims is not None and victims.are_all and victims.side == side

    def is_spent(self, values: vec[i64]) -> bool:
        fired = self.fired
        return fired is not None and values[fired.slot] != 0

    def is_armed(self, values: vec[i64]) -> bool:
        """Whether all holds that play cannot change."""
        for atom in self.atoms:
            if not atom.fluent.is_played() and not atom.admits(values[atom.fluent.slot]):
                return False
        return not self.is_spent(values)

    def keeps(self, atom: Atom) -> bool:
        """Whether a true atom is sure to be true after it."""
        for change in self.changes:
            if change.fluent is atom.fluent:
                is_bounded = atom.has_ceiling() if change.amount > 0 else atom.has_floor()
                if is_bounded if change.adds else not atom.admits(change.amount):
                    return False
        return True


@final
class Step:
    """Make `atoms` true together at `timing`, in a turn from `first_turn` to `last_turn`, `times` times over.

    At `ANY_TIME` that is so many actions, and otherwise so many turns. A step without atoms comes about by itself.
    """

    def __init__(self, operator: Operator, times: i64, needs: list[Atom]) -> None:
        self.operator = operator
        self.atoms = operator.played
        self.timing = operator.timing
        self.first_turn = operator.first_turn
        self.last_turn = operator.last_turn
        self.times = times
        self.needs = needs  # what it takes from the position or from earlier steps
        self.is_given = any(atom in needs for atom in self.atoms)  # triggers bring about what play could have
        self.lapses_in: i64 = NEVER  # turns after the present one, when a running counter has passed what it needs
        self.due: i64 = NEVER  # the turn after which the game is lost, if it is not done

    def due_by(self, deadline: i64, turn: i64) -> i64:
        """`deadline`, or its own if that is sooner and has not gone by."""
        return min(self.due, deadline) if self.due >= turn else deadline

    def only_waits(self) -> bool:
        """Whether time alone completes it, if what holds already is not lost meanwhile."""
        return self.timing != ANY_TIME and all(atom.can_only_be_lost() for atom in self.atoms)

    def turns_held(self) -> i64:
        """For how many turns the atoms must hold at `timing`: 0 if a moment is enough."""
        return 0 if self.timing == ANY_TIME else self.times


@final
class Plan:
    """Steps towards a goal, in order. Those in `ready` wait for no other, and can be worked on side by side."""

    def __init__(self, goal: Operator, steps: list[Step], ready: list[Step]) -> None:
        self.goal = goal
        self.steps = steps
        self.ready = ready
        self.later = [step for step in steps if step not in ready]
        self.length: i64 = sum([max(1, int(step.turns_held())) for step in steps if step.atoms])
        self.is_a_clock: bool = self.length == 0 and len(steps) > 1  # triggers count towards it, with nobody's play
        # Time alone brings it about, if what holds already is not lost meanwhile.
        self.only_waits: bool = all(atom.can_only_be_lost() for step in steps for atom in step.atoms)


@final
class Task:
    """`goals` and `operators` are in canonical order. The game is over by the end of `last_turn`."""

    def __init__(
        self, domain: Domain, goals: list[Operator], operators: list[Operator], atoms: list[Atom], tracked: list[Fluent]
    ) -> None:
        self.domain = domain
        self.goals = goals
        self.operators = operators
        self.atoms = atoms
        self.tracked = tracked
        self.killers: list[Operator] = []  # the ways in which a trigger kills a side's pieces, or sets them back
        self.cut_short: list[str] = []  # the endings that rest on a condition with too many alternatives
        self.wins_by_acting: i64 = NOBODY  # the side that wins with the first action after `last_turn`
        self.last_turn: i64 = max([0] + [int(goal.last_turn) for goal in goals])
        self.in_firing_order = sorted(goals + operators, key=lambda each: (int(each.timing), int(each.order)))
        # Those that need no piece, in the order in which they come between one turn's play and the next's.
        self.between_turns = [
            each
            for timing in (TURN_END, TURN_START)
            for each in self.in_firing_order
            if each.timing == timing and each.winner == NOBODY and not each.played
        ]
        self.achievers: list[list[Operator]] = [[] for _ in tracked]
        self.bounds: list[list[Atom]] = [[] for _ in tracked]
        for operator in operators:
            for slot in {int(change.fluent.slot) for change in operator.changes}:
                self.achievers[slot].append(operator)
        for atom in atoms:
            if atom.fluent.slot != UNTRACKED:
                self.bounds[atom.fluent.slot].append(atom)

    def is_out_of_reach(self, atom: Atom, value: i64) -> bool:
        """Whether neither play nor any trigger can bring the fluent back from this value."""
        if atom.admits(value) or atom.mover(value) != NOBODY:
            return False
        return atom.fluent.slot == UNTRACKED or len(self.achievers[atom.fluent.slot]) == 0
