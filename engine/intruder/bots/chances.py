"""Chances in whole thousandths, and strengths: a strength is -ln(1 - chance), so those of several attackers add up."""

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.intruder.rules import odds, terms
from engine.intruder.rules.position import Counter, Position


def thousandths(exact: i64) -> i64:
    """One of the rules' finer chances."""
    return exact * CERTAIN // odds.CERTAIN


def scaled(amount: i64, share: i64) -> i64:
    return amount * share // CERTAIN


def interpolate(one: i64, other: i64, share_of_other: i64) -> i64:
    return one + scaled(other - one, share_of_other)


def as_strength(chance: i64) -> i64:
    square = scaled(chance, chance)
    return chance + square // 2 + scaled(square, chance) * 2 // 3


def as_chance(strength: i64) -> i64:
    square = scaled(strength, strength)
    return CERTAIN - CERTAIN * CERTAIN // (CERTAIN + strength + square // 2 + scaled(square, strength) // 4)


def suspicion(position: Position, counter: Counter) -> i64:
    """The chance that it is an Intruder, rounded up."""
    if counter.kind != terms.UNKNOWN:
        return CERTAIN if counter.kind == terms.INTRUDER else i64(0)
    intruders = position.stack_intruders[counter.stack]
    return i64(0) if intruders == 0 else (CERTAIN * intruders - 1) // position.stack_sizes[counter.stack] + 1
