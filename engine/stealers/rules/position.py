"""All of a game that lies open on the table. Secrets are kept apart, in `state.GameState`."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i32, i64

from engine.stealers.rules.board import BLOCKED, FAR, FIRE, NONE, OBSTACLE, PIECE, WALL
from engine.stealers.rules.tables import ENDLESS, MARINES, Kind, ObjectRules, Tables, Weapon

SET_UP: Final[i64] = 0
MARINES_PHASE: Final[i64] = 1
REINFORCE_PHASE: Final[i64] = 2
STEALERS_PHASE: Final[i64] = 3
PHASE_NAMES: Final = ("setup", "marines", "reinforce", "stealers")

# The decision that the game waits for, or `NONE`.
TO_ACT: Final[i64] = 0
TO_DEPLOY: Final[i64] = 1
TO_REINFORCE: Final[i64] = 2
TO_PLACE: Final[i64] = 3
TO_FACE: Final[i64] = 4
TO_DEFEND: Final[i64] = 5
TO_INTERRUPT: Final[i64] = 6
TO_SHOOT_FREE: Final[i64] = 7
TO_SPEND_PSI: Final[i64] = 8
TO_REDRAW: Final[i64] = 9
DECISION_NAMES: Final = (
    "act",
    "deploy",
    "reinforce",
    "place",
    "face",
    "defend",
    "interrupt",
    "free-shot",
    "psi",
    "redraw",
)

# The stage: what `turns` does by itself once the decision is made.
DEPLOYING: Final[i64] = 0
PLACING_BLIPS: Final[i64] = 1
ACTING: Final[i64] = 2
RESOLVING: Final[i64] = 3
REVEALING: Final[i64] = 4
OFFERING: Final[i64] = 5
ENDING_PHASE: Final[i64] = 6
REINFORCING: Final[i64] = 7
STARTING_TURN: Final[i64] = 8

# What has become of an object (S38, S39). An absent one has yet to be placed by a trigger, or was removed by one.
LOOSE: Final[i64] = 0
CARRIED: Final[i64] = 1
EXITED: Final[i64] = 2
DESTROYED: Final[i64] = 3
ABSENT: Final[i64] = 4


@final
class Object:
    """It has a `square` only while it is loose, and a `carrier` only while it is carried. See `objects`."""

    def __init__(self, rules: ObjectRules) -> None:
        self.rules = rules
        self.status: i64 = ABSENT
        self.square: i64 = NONE
        self.carrier: i64 = NONE
        self.hits: i64 = rules.hits - rules.hits_taken

    def is_harmed(self) -> bool:
        return self.hits < self.rules.hits

    def clone(self) -> "Object":
        twin = Object(self.rules)
        twin.status, twin.square, twin.carrier, twin.hits = self.status, self.square, self.carrier, self.hits
        return twin


@final
class Combat:
    """The scores of the actor's close combat against what is on `square`, kept while a player decides on psi (S37)."""

    def __init__(self, square: i64, attack: i64, defence: i64) -> None:
        self.square = square
        self.attack = attack
        self.defence = defence
        self.strikes_back = False  # the defender faces the attacker
        self.is_told = True  # the log has its result already
        self.attacker_asked = False
        self.defender_asked = False

    def clone(self) -> "Combat":
        twin = Combat(self.square, self.attack, self.defence)
        twin.strikes_back, twin.is_told = self.strikes_back, self.is_told
        twin.attacker_asked, twin.defender_asked = self.attacker_asked, self.defender_asked
        return twin


@final
class Stowed:
    """The weapon that is not in a piece's hand. Clones share it, so it is replaced and never changed."""

    def __init__(self, weapon: Weapon, ammo: i64, fired: i64, reloads: i64, jammed: bool) -> None:
        self.weapon = weapon
        self.ammo = ammo
        self.fired = fired
        self.reloads = reloads
        self.jammed = jammed


@final
class Piece:
    """On the board while it has a `square`, lurking while it has an `entry`. Its number is never used again."""

    def __init__(self, number: i64, kind: Kind) -> None:
        self.number = number
        self.kind = kind
        self.side: i64 = kind.side
        self.is_blip: bool = kind.is_blip
        self.recruit: i64 = NONE  # its place in the scenario's list
        self.name = ""
        self.squad = ""
        self.square: i64 = NONE
        self.entry: i64 = NONE
        self.facing: i64 = 0
        self.ap: i64 = kind.ap
        self.weapon = kind.weapon  # in hand. `ammo`, `fired`, `reloads` and `jammed` are this one's.
        self.stowed: Stowed | None = None
        self.ammo: i64 = kind.weapon.ammo
        self.fired: i64 = 0
        self.reloads: i64 = kind.weapon.reloads
        self.psi: i64 = kind.psi
        self.aim: i64 = NONE  # S23: what the last paid shot missed, and the bonus against it
        self.bonus: i64 = 0
        self.finished = False
        self.has_stepped = False
        self.just_turned = False
        self.waiting = False
        self.overwatch = False
        self.guard = False
        self.just_switched = False
        self.jammed = False
        self.from_bag = False
        # A piece out of play is never cloned, so `clone` leaves these out.
        self.is_dead = False
        self.has_exited = False

    def has_ammo(self) -> bool:
        """Of two weapons, one that never runs out does not count, so that a flamer's last shot can still lose."""
        stowed = self.stowed
        if stowed is None or stowed.ammo == ENDLESS:
            return self.ammo + self.reloads > 0
        return stowed.ammo + stowed.reloads > 0 or (self.ammo != ENDLESS and self.ammo + self.reloads > 0)

    def finish(self) -> None:
        self.finished = True
        self.ap = 0

    def clone(self) -> "Piece":
        twin = Piece(self.number, self.kind)
        twin.recruit = self.recruit
        twin.name = self.name
        twin.squad = self.squad
        twin.square = self.square
        twin.entry = self.entry
        twin.facing = self.facing
        twin.ap = self.ap
        twin.weapon = self.weapon
        twin.stowed = self.stowed
        twin.ammo = self.ammo
        twin.fired = self.fired
        twin.reloads = self.reloads
        twin.psi = self.psi
        twin.guard = self.guard
        twin.just_switched = self.just_switched
        twin.aim = self.aim
        twin.bonus = self.bonus
        twin.finished = self.finished
        twin.has_stepped = self.has_stepped
        twin.just_turned = self.just_turned
        twin.waiting = self.waiting
        twin.overwatch = self.overwatch
        twin.jammed = self.jammed
        twin.from_bag = self.from_bag
        return twin


# Shared by all positions that have none, and never changed.
_NO_OBJECTS: Final[list[Object]] = []
_NO_FIRES: Final[dict[int, Weapon]] = {}


@final
class Position:
    """Pieces are referred to by number here, or by `NONE`, so that a clone can copy the numbers as they are."""

    def __init__(self, tables: Tables, cells: vec[i64], occupants: vec[i32]) -> None:
        self.tables = tables
        self.board = tables.board
        self.numbers = tables.numbers
        # By square. The flags in `cells` say what sorts of thing are there; a table beside it says which one.
        self.cells = cells
        self.occupants = occupants  # the piece's number, where `PIECE` is set
        self.fires = vec[i64]()
        self.shut = vec[i64]()
        self.objects = _NO_OBJECTS  # by number
        # Clones share these two, so they are replaced and never changed.
        self.lit_by = _NO_FIRES  # S46: by square, the weapon whose fire burns there, if a step must roll for it
        self.ready_consoles = vec[i64]()

        self.pieces: list[Piece] = []  # all there have been, by number
        self.marines: list[Piece] = []  # on the board
        self.swarm: list[Piece] = []  # blips and Stealers on the board
        self.lurkers: list[Piece] = []  # every queue, each in its order
        self.undeployed: list[Piece] = []

        self.phase: i64 = SET_UP
        self.decision: i64 = NONE
        self.decider: i64 = MARINES
        self.subject: i64 = NONE  # the piece to deploy, place at an entry point, face or defend
        self.stage: i64 = DEPLOYING
        self.after_reveal: i64 = ACTING  # the stage that follows `REVEALING`
        self.active: i64 = NONE  # S8
        self.actor: i64 = NONE  # who took the last action
        self.stepper: i64 = NONE  # S24: the same, if that action was a step
        # S31: that action's verb and where it left the piece, until the triggers that follow it have been tested.
        self.last_verb: i64 = NONE
        self.acted_on: i64 = NONE
        self.console_in_use: i64 = NONE  # only while its trigger is tested
        self.combat: Combat | None = None
        self.drawn_square: i64 = NONE  # S45: for the Marine to deploy
        self.sight_changed = True  # S19: whether a blip may have come into sight

        self.origin: i64 = NONE  # S20: the converting blip's square, and the Stealers still to place
        self.unplaced: i64 = 0
        self.voluntary = False

        self.blips_per_turn: i64 = tables.numbers.blips_per_turn
        self.blips_due: i64 = 0  # in this phase
        self.reserve: i64 = tables.numbers.reinforcements
        self.in_bag: i64 = 0
        self.cp_spent: i64 = 0
        self.extra_cp: i64 = 0  # S37: added to this turn's draw
        self.kills: i64 = 0
        self.jams: i64 = 0
        # Read these through `dead_of` and `exited_of`.
        self.dead = vec[i64]()
        self.exited = vec[i64]()

    def clone(self) -> "Position":
        twin = Position(self.tables, self.cells[:], self.occupants[:])
        twin.fires = self.fires[:]
        twin.shut = self.shut[:]
        if len(self.objects) > 0:
            twin.objects = [thing.clone() for thing in self.objects]
        twin.lit_by = self.lit_by
        twin.ready_consoles = self.ready_consoles
        twin.pieces = list(self.pieces)  # pieces out of play never change, so they are shared
        twin.marines = twin._clone_pieces(self.marines)
        twin.swarm = twin._clone_pieces(self.swarm)
        twin.lurkers = twin._clone_pieces(self.lurkers)
        twin.undeployed = twin._clone_pieces(self.undeployed)
        if self.decision == TO_REINFORCE:
            twin.pieces[self.subject] = self.pieces[self.subject].clone()
        twin.phase = self.phase
        twin.decision = self.decision
        twin.decider = self.decider
        twin.subject = self.subject
        twin.stage = self.stage
        twin.after_reveal = self.after_reveal
        twin.active = self.active
        twin.actor = self.actor
        twin.stepper = self.stepper
        twin.last_verb = self.last_verb
        twin.acted_on = self.acted_on
        if self.combat is not None:
            twin.combat = self.combat.clone()
        twin.drawn_square = self.drawn_square
        twin.extra_cp = self.extra_cp
        twin.sight_changed = self.sight_changed
        twin.origin = self.origin
        twin.unplaced = self.unplaced
        twin.voluntary = self.voluntary
        twin.blips_per_turn = self.blips_per_turn
        twin.blips_due = self.blips_due
        twin.reserve = self.reserve
        twin.in_bag = self.in_bag
        twin.cp_spent = self.cp_spent
        twin.kills = self.kills
        twin.jams = self.jams
        twin.dead = self.dead[:]
        twin.exited = self.exited[:]
        return twin

    def _clone_pieces(self, pieces: list[Piece]) -> list[Piece]:
        twins = [piece.clone() for piece in pieces]
        for twin in twins:
            self.pieces[twin.number] = twin
        return twins

    def ask(self, side: i64, decision: i64, subject: i64) -> None:
        self.decider = side
        self.decision = decision
        self.subject = subject

    def force_of(self, side: i64) -> list[Piece]:
        return self.marines if side == MARINES else self.swarm

    def piece_on(self, square: i64) -> Piece:
        """The square must hold one."""
        return self.pieces[i64(self.occupants[square])]

    def holds(self, square: i64, things: i64) -> bool:
        return self.cells[square] & things != 0

    def is_clear(self, square: i64) -> bool:
        """Free floor that does not burn."""
        return self.cells[square] & (OBSTACLE | FIRE) == 0

    def steps_from(self, origin: i64) -> vec[i16]:
        """S15's distances, for which an object that blocks is a wall (S38)."""
        if self.tables.has_blockers:
            return self.board.steps_round(origin, self.cells, WALL | BLOCKED)
        return self.board.steps_from(origin)

    def nearest_without(self, origin: i64, things: i64) -> i64:
        """The nearest square that holds none of these, or `NONE`."""
        steps = self.steps_from(origin)
        nearest = self.board.wall
        for square in range(self.board.size):
            if steps[square] < steps[nearest] and not self.holds(square, things):
                nearest = square
        return NONE if i64(steps[nearest]) == FAR else nearest

    def ahead_of(self, piece: Piece) -> i64:
        return self.board.ahead(piece.square, piece.facing)

    def count_dead(self, piece: Piece) -> None:
        piece.is_dead = True
        self.dead[_count_index(piece.kind.number, piece.has_ammo())] += 1

    def count_exited(self, piece: Piece) -> None:
        piece.has_exited = True
        self.exited[_count_index(piece.kind.number, piece.has_ammo())] += 1

    def dead_of(self, side: i64, kind: i64, only_armed: bool) -> i64:
        """`side` and `kind` may be `NONE` for any."""
        return self._count(self.dead, side, kind, only_armed)

    def exited_of(self, side: i64, kind: i64, only_armed: bool) -> i64:
        return self._count(self.exited, side, kind, only_armed)

    def _count(self, counts: vec[i64], side: i64, kind: i64, only_armed: bool) -> i64:
        found: i64 = 0
        for number in range(max(kind, 0), len(counts) // 2 if kind == NONE else kind + 1):
            count = counts[_count_index(number, True)] + counts[_count_index(number, False)] * i64(not only_armed)
            if count > 0 and (side == NONE or self.tables.kinds[number].side == side):
                found += count
        return found

    def marines_dead(self) -> i64:
        return self.dead_of(MARINES, NONE, False)

    def marines_exited(self) -> i64:
        exited: i64 = 0
        for count in self.exited:
            exited += count
        return exited

    def put(self, piece: Piece, square: i64) -> None:
        piece.square = square
        self.cells[square] |= PIECE
        self.occupants[square] = i32(piece.number)
        self.sight_changed = True

    def lift(self, piece: Piece) -> None:
        self.cells[piece.square] &= ~PIECE
        piece.square = NONE
        self.sight_changed = True

    def take_off(self, piece: Piece) -> None:
        """The piece leaves the board for good."""
        self.lift(piece)
        drop(self.force_of(piece.side), piece)
        if self.active == piece.number:
            self.active = NONE


def is_interrupt(position: Position, piece: Piece) -> bool:
    return piece.side == MARINES and position.phase == STEALERS_PHASE


def drop(pieces: list[Piece], piece: Piece) -> None:
    for index in range(len(pieces)):
        if pieces[index] is piece:
            pieces.pop(index)
            return


def _count_index(kind: i64, armed: bool) -> i64:
    """Each kind has two counts: of the pieces that had no shot left, and of those that had."""
    return kind * 2 + i64(armed)
