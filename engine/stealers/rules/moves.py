"""The table of verbs, and moves as numbers: a verb, its detail, and the number of the piece that acts."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.rules import (
    blips,
    carrying,
    choices,
    combat,
    command_points,
    consoles,
    conversion,
    fire,
    movement,
    shooting,
    weapons,
)
from engine.stealers.rules.deployment import Deploy
from engine.stealers.rules.directions import node_of
from engine.stealers.rules.verb import Action, Choice

_FIRST_CHOICE: Final[i64] = 32
_VERB_BITS: Final[i64] = 6
_DETAIL_BITS: Final[i64] = 19

ACTIONS: Final[list[Action]] = []
CHOICES: Final[list[Choice]] = []


def _action(verb: Action) -> i64:
    verb.number = len(ACTIONS)
    assert verb.number < _FIRST_CHOICE
    ACTIONS.append(verb)
    return verb.number


def _choice(verb: Choice) -> i64:
    verb.number = _FIRST_CHOICE + len(CHOICES)
    CHOICES.append(verb)
    return verb.number


MOVE: Final = _action(movement.Step())
TURN: Final = _action(movement.Turn())
DOOR: Final = _action(movement.UseDoor())
ATTACK: Final = _action(combat.Attack())
SHOOT: Final = _action(shooting.Shoot())
FLAME: Final = _action(fire.Flame())
OVERWATCH: Final = _action(shooting.Overwatch())
UNJAM: Final = _action(shooting.Unjam())
SELF_DESTRUCT: Final = _action(fire.SelfDestruct())
EXIT: Final = _action(movement.Exit())
ENTER: Final = _action(blips.Enter())
CONVERT: Final = _action(conversion.Convert())
# From here on, a verb is legal only where `Tables.has_equipment`.
RELOAD: Final = _action(weapons.Reload())
FULL_AUTO: Final = _action(weapons.FullAuto())
SWITCH: Final = _action(weapons.Switch())
TAKE: Final = _action(carrying.Take())
DROP: Final = _action(carrying.Drop())
HAND: Final = _action(carrying.Hand())
USE: Final = _action(consoles.Use())
CLIMB: Final = _action(movement.Climb())
GUARD: Final = _action(combat.Guard())

DEPLOY: Final = _choice(Deploy())
REINFORCE: Final = _choice(blips.Reinforce())
PLACE: Final = _choice(conversion.Place())
FACE: Final = _choice(choices.Face())
# A choice with no detail is a whole move as it stands.
PASS: Final = _choice(choices.Pass())
END: Final = _choice(choices.End())
REDRAW: Final = _choice(command_points.Redraw())
PSI: Final = _choice(combat.SpendPsi())


def choice(verb: i64, detail: i64) -> i64:
    return verb | (detail << _VERB_BITS)


def action(verb: i64, piece: i64, detail: i64) -> i64:
    return choice(verb, detail) | (piece << (_VERB_BITS + _DETAIL_BITS))


def deployment(square: i64, facing: i64) -> i64:
    return choice(DEPLOY, node_of(square, facing))


def verb_of(move: i64) -> i64:
    return move & ((1 << _VERB_BITS) - 1)


def detail_of(move: i64) -> i64:
    return (move >> _VERB_BITS) & ((1 << _DETAIL_BITS) - 1)


def piece_of(move: i64) -> i64:
    return move >> (_VERB_BITS + _DETAIL_BITS)


def is_action(move: i64) -> bool:
    return verb_of(move) < _FIRST_CHOICE


def choice_of(move: i64) -> Choice:
    return CHOICES[verb_of(move) - _FIRST_CHOICE]
