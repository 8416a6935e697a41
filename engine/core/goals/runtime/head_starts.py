"""A stage counts only what is done after it begins, so the bounds of its atoms are known only in play."""

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom
from engine.core.goals.runtime.task import Operator, Task


def shifts_in(task: Task, values: vec[i64]) -> list[int]:
    """How far each atom's bounds have moved. Empty if none has."""
    shifts: list[int] = []
    for atom in task.atoms:
        head_start = atom.head_start
        shifts.append(0 if head_start is None else atom.slope * values[head_start.slot])
    return shifts if any(shifts) else []


def shifted(task: Task, shifts: list[int]) -> Task:
    """The same task with its atoms moved. Fluents, and the atoms' numbers, stay as they are."""
    twins = {atom: _moved(atom, shift) for atom, shift in zip(task.atoms, shifts, strict=True)}
    for atom, twin in twins.items():
        twin.precondition = [[twins.get(needed, needed) for needed in option] for option in atom.precondition]
        twin.opposites = [twins[opposite] for opposite in atom.opposites]
    goals = [_with_atoms(goal, twins) for goal in task.goals]
    operators = [_with_atoms(operator, twins) for operator in task.operators]
    moved = Task(task.domain, goals, operators, list(twins.values()), task.tracked)
    moved.killers = [_with_atoms(killer, twins) for killer in task.killers]
    return moved


def _moved(atom: Atom, shift: i64) -> Atom:
    low = atom.low + shift if atom.has_floor() else atom.low
    twin = Atom(atom.fluent, low, atom.high + shift if atom.has_ceiling() else atom.high)
    twin.number, twin.head_start = atom.number, atom.head_start
    return twin


def _with_atoms(operator: Operator, twins: dict[Atom, Atom]) -> Operator:
    atoms = [twins[atom] for atom in operator.atoms]
    twin = Operator(operator.name, operator.order, operator.timing, operator.first_turn, operator.last_turn, atoms)
    twin.implied = operator.implied
    twin.changes, twin.alongside = operator.changes, operator.alongside
    twin.shuts_a_gate = operator.shuts_a_gate
    twin.fired = operator.fired
    twin.winner = operator.winner
    twin.victims = operator.victims
    return twin
