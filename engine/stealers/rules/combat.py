"""Close combat (S21), with chain fists, parries, psi and guard (S35 to S37, S44), and attacks on objects (S39)."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.errors import IllegalMove
from engine.stealers.rules.board import CLOSED_DOOR, PIECE
from engine.stealers.rules.casualties import BY_CLOSE_COMBAT, destroy_door, kill
from engine.stealers.rules.dice import highest, lowest, reaching, with_die, without_die
from engine.stealers.rules.directions import opposite
from engine.stealers.rules.narration import located, score_text, tell, tell_of_fight, tell_of_piece, thing_on
from engine.stealers.rules.objects import breakable_on, take_hit
from engine.stealers.rules.position import TO_DEFEND, TO_SPEND_PSI, Combat, Piece, Position
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import MARINES, Kind
from engine.stealers.rules.verb import Action, Choice, Operand


def is_target(position: Position, piece: Piece, square: i64) -> bool:
    """An enemy or a closed door. S17: a blip is never one."""
    if position.holds(square, PIECE):
        other = position.piece_on(square)
        return other.side != piece.side and not other.is_blip
    return position.holds(square, CLOSED_DOOR)


def facing_towards_attacker(position: Position) -> i64:
    return opposite(position.pieces[position.actor].facing)


def dice_score(kind: Kind, roll: i64) -> i64:
    """The best single die or, for a brood lord, the highest and the lowest added (S37)."""
    return highest(roll) + lowest(roll) if kind.adds_lowest_die and reaching(roll, 1) > 1 else highest(roll)


def calls_for_parry(margin: i64, enemy_roll: i64) -> bool:
    """S36: he is losing, or tied with a 6, which no new die can better."""
    return margin < 0 or (margin == 0 and highest(enemy_roll) == 6)


def score_needed(position: Position, kind: Kind, square: i64) -> i64:
    """To break the closed door on a square that holds no piece, or else to harm the object there."""
    thing = None if position.holds(square, CLOSED_DOOR) else breakable_on(position, square)
    return kind.breaks_door if thing is None else thing.rules.toughness


@final
class Attack(Action):
    def __init__(self) -> None:
        super().__init__("attack 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return position.numbers.attack

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        if piece.is_blip:
            return "A blip never attacks (S17)."
        square = position.ahead_of(piece)
        if is_target(position, piece, square):
            return None
        if breakable_on(position, square) is None:
            return "Close combat needs an enemy or a closed door straight ahead (S21)."
        return "A piece on an object's square shields it (S39)." if position.holds(square, PIECE) else None

    def apply(self, state: GameState, attacker: Piece, detail: i64) -> None:
        square = state.position.ahead_of(attacker)
        if state.position.holds(square, PIECE):
            _fight(state, attacker, state.position.piece_on(square))
        elif attacker.kind.cuts_doors and state.position.holds(square, CLOSED_DOOR):
            if state.log is not None:
                _tell_attack(state, attacker, square, " and cuts through it")
            destroy_door(state, square)
        else:
            _batter(state, attacker, square)


def _tell_attack(state: GameState, attacker: Piece, square: i64, result: str) -> None:
    text = f"{located(state, attacker)} attacks {thing_on(state, square)}{result}"
    tell(state, "attack", text, attacker.side, [attacker.square, square])


def _fight(state: GameState, attacker: Piece, defender: Piece) -> None:
    """The attacker rolls first. Then come parries, guard and psi."""
    own, other = attacker.kind, defender.kind
    is_faced = defender.facing == facing_towards_attacker(state.position)
    dice, bonus = (other.combat_dice, other.combat_bonus) if is_faced else (other.flank_dice, other.flank_bonus)
    attack, defence = state.roll(own.combat_dice), state.roll(dice)
    edge = own.combat_bonus - bonus
    margin = dice_score(own, attack) - dice_score(other, defence) + edge
    is_final = not (own.parries or other.parries or defender.guard or attacker.psi > 0 or defender.psi > 0)
    defender.overwatch = False  # S25
    if state.log is not None:
        scores = f"{score_text(dice_score(own, attack), own.combat_bonus)} against "
        scores += score_text(dice_score(other, defence), bonus)
        result = f" and {_verdict(margin)}, {scores}" if is_final else f": {scores}"
        text = f"{located(state, attacker)} attacks {located(state, defender)}{result}"
        tell_of_fight(state, text, attacker, defender, dice)
    if other.parries and is_faced and calls_for_parry(-margin, attack):
        attack = _parry(state, defender, attack)
        margin = dice_score(own, attack) - dice_score(other, defence) + edge
    if own.parries and calls_for_parry(margin, defence):
        defence = _parry(state, attacker, defence)
        margin = dice_score(own, attack) - dice_score(other, defence) + edge
    if defender.guard and margin > 0:
        defence = state.roll(dice)
        if state.log is not None:
            tell_of_piece(state, defender, "is on guard, and rolls again")
    combat = Combat(defender.square, dice_score(own, attack) + own.combat_bonus, dice_score(other, defence) + bonus)
    combat.strikes_back = is_faced
    combat.is_told = is_final
    _offer_psi(state, combat)


def _verdict(margin: i64) -> str:
    return "wins" if margin > 0 else "loses" if margin < 0 else "ties"


def _parry(state: GameState, swordsman: Piece, enemy_roll: i64) -> i64:
    """S36: the enemy's best die is rolled again."""
    best, again = highest(enemy_roll), highest(state.roll(1))
    if state.log is not None:
        tell_of_piece(state, swordsman, f"parries, and his enemy's {best} becomes a {again}")
    return with_die(without_die(enemy_roll, best), again)


def _batter(state: GameState, attacker: Piece, square: i64) -> None:
    """A door or an object rolls nothing: it stands against every score below the one that is needed."""
    kind = attacker.kind
    blow = dice_score(kind, state.roll(kind.combat_dice))
    combat = Combat(square, blow + kind.combat_bonus, score_needed(state.position, kind, square) - 1)
    combat.is_told = attacker.psi == 0
    if state.log is not None:
        result = f" and {_effect(state.position, combat)}" if combat.is_told else ""
        _tell_attack(state, attacker, square, f"{result} with {score_text(blow, kind.combat_bonus)}")
    _offer_psi(state, combat)


def _effect(position: Position, combat: Combat) -> str:
    if combat.attack <= combat.defence:
        return "fails"
    return "breaks it" if position.holds(combat.square, CLOSED_DOOR) else "hits it"


def psi_to_better(position: Position, combat: Combat, piece: Piece) -> i64:
    """The least psi that changes what this fighter's combat comes to, or 0 if none would."""
    is_attacker = piece.number == position.actor
    behind = combat.defence - combat.attack if is_attacker else combat.attack - combat.defence
    if behind < 0:
        return 0
    if combat.strikes_back:
        return max(behind, 1)
    # Without a blow in return, a tie is no better for the attacker than a loss, nor a win for the defender than a tie.
    return behind + 1 if is_attacker else behind


def _could_use_psi(position: Position, combat: Combat, piece: Piece) -> bool:
    return piece.psi > 0 and 0 < psi_to_better(position, combat, piece) <= piece.psi


def _offer_psi(state: GameState, combat: Combat) -> None:
    """S37: each fighter is asked once, if his psi could better the result. Then the combat is settled."""
    position = state.position
    attacker = position.pieces[position.actor]
    defender = position.piece_on(combat.square) if position.holds(combat.square, PIECE) else None
    position.combat = combat
    if not combat.attacker_asked and _could_use_psi(position, combat, attacker):
        combat.attacker_asked = True
        position.ask(attacker.side, TO_SPEND_PSI, attacker.number)
    elif defender is not None and not combat.defender_asked and _could_use_psi(position, combat, defender):
        combat.defender_asked = True
        position.ask(defender.side, TO_SPEND_PSI, defender.number)
    else:
        position.combat = None
        if defender is None:
            _settle_battering(state, combat, attacker)
        else:
            _settle_fight(state, combat, attacker, defender)


def _settle_fight(state: GameState, combat: Combat, attacker: Piece, defender: Piece) -> None:
    margin = combat.attack - combat.defence
    if state.log is not None and not combat.is_told:
        tell_of_piece(state, attacker, f"{_verdict(margin)}, {combat.attack} against {combat.defence}")
    if margin > 0:
        kill(state, defender, BY_CLOSE_COMBAT)
    elif not combat.strikes_back:
        state.position.ask(defender.side, TO_DEFEND, defender.number)
    elif margin < 0:
        kill(state, attacker, BY_CLOSE_COMBAT)


def _settle_battering(state: GameState, combat: Combat, attacker: Piece) -> None:
    position = state.position
    if state.log is not None and not combat.is_told:
        tell_of_piece(state, attacker, _effect(position, combat))
    if combat.attack > combat.defence:
        thing = breakable_on(position, combat.square)
        if thing is None or position.holds(combat.square, CLOSED_DOOR):
            destroy_door(state, combat.square)
        else:
            take_hit(state, thing)


def spend_psi(state: GameState, points: i64) -> None:
    """0 for a `pass`."""
    position = state.position
    combat, piece = position.combat, position.pieces[position.subject]
    assert combat is not None
    piece.psi -= points
    if piece.number == position.actor:
        combat.attack += points
    else:
        combat.defence += points
    if state.log is not None and points > 0:
        tell_of_piece(state, piece, f"spends {points} psi")
    _offer_psi(state, combat)


@final
class _Points(Operand):
    pattern = "[0-9]{1,9}"

    def text(self, position: Position, origin: i64, detail: i64) -> str:
        return str(detail)

    def read(self, position: Position, origin: i64, text: str) -> i64:
        if int(text) > position.pieces[position.subject].psi:
            raise IllegalMove("He has not that much psi left (S37).")
        return int(text)


@final
class SpendPsi(Choice):
    def __init__(self) -> None:
        super().__init__("psi 2", [TO_SPEND_PSI], _Points())

    def options(self, position: Position) -> vec[i64]:
        return vec[i64](list(range(1, int(position.pieces[position.subject].psi) + 1)))

    def why_not(self, position: Position, points: i64) -> str | None:
        if points == 0:
            return "He spends at least 1 psi, or passes (S37)."
        return None if points <= position.pieces[position.subject].psi else "He has not that much psi left (S37)."

    def apply(self, state: GameState, decision: i64, points: i64) -> None:
        spend_psi(state, points)


@final
class Guard(Action):
    def __init__(self) -> None:
        super().__init__("guard 3,4")

    def cost(self, position: Position, piece: Piece, detail: i64) -> i64:
        return position.numbers.guard

    def why_not(self, position: Position, piece: Piece, detail: i64) -> str | None:
        if not position.numbers.has_guard:
            return "This scenario's rules have no guard (S44)."
        if piece.side != MARINES:
            return "Only a Marine goes on guard (S44)."
        return "He is on guard already (S44)." if piece.guard else None

    def apply(self, state: GameState, marine: Piece, detail: i64) -> None:
        marine.guard = True
        if state.log is not None:
            tell_of_piece(state, marine, "goes on guard")
