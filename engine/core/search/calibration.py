"""From a network's log-odds to a chance to win, corrected for one scenario (Platt scaling, of the intercept alone).

A search compares games that have ended with games that the network judges. If it is too hopeful or too gloomy on this
scenario, one side does all that it can to end them early, and the other to put that off.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.search.successive_halving import WIN

LOGIT: Final[i64] = 1024  # log-odds are in parts of this

_FRACTION_BITS: Final[i64] = 14
_SURE: Final[i64] = 8 * LOGIT
_MOST_CORRECTION: Final[i64] = 2 * LOGIT  # with more, a side that seldom wins could not tell bad from worse
_PENALTY: Final[i64] = 10  # L2, so that a few games correct little


def logistic(logit: i64) -> i64:
    """In parts of `WIN`. The exponential is by repeated squaring, so that every machine agrees."""
    one: i64 = 1 << _FRACTION_BITS
    odds = one + min(max(logit, -logit), _SURE) * one // (LOGIT << 6)
    for _ in range(6):
        odds = odds * odds >> _FRACTION_BITS
    unlikely = WIN * one // (odds + one)
    return WIN - unlikely if logit > 0 else unlikely


def correction(logits: vec[i64], won: i64) -> i64:
    """What to add to each, so that their chances sum to the number that were `won`. By bisection."""
    low, high = -_MOST_CORRECTION, _MOST_CORRECTION
    while low < high:
        middle = (low + high) >> 1
        expected = _PENALTY * WIN * middle // LOGIT
        for logit in logits:
            expected += logistic(logit + middle)
        low, high = (middle + 1, high) if expected < won * WIN else (low, middle)
    return low
