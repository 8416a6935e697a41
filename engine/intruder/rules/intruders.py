"""The Intruders' life: powers (I7), multiplying (I8), control (I9), growth (I13) and death."""

from mypy_extensions import i64

from engine.intruder.rules import story
from engine.intruder.rules.board import Board, Counter
from engine.intruder.rules.counters import bring_known, hide, take_off
from engine.intruder.rules.hunt import Hunt
from engine.intruder.rules.terms import FROZEN, INTRUDER, MULTIPLIES, NO_ONE, NO_POWER, PROD, VENTED


def gain_power(board: Board, power: i64) -> None:
    """Known powers are not in the deck, and `none` is never listed."""
    if power != NO_POWER:
        board.powers |= 1 << power
        board.deck[power] = 0


def cards_left(board: Board) -> i64:
    cards: i64 = 0
    for copies in board.deck:
        cards += copies
    return cards


def determine_powers(hunt: Hunt) -> None:
    """I7: each unknown power is drawn without replacement. An empty deck gives nothing."""
    board = hunt.board
    while board.unknown_powers > 0 and cards_left(board) > 0:
        board.unknown_powers -= 1
        power = hunt.chance.weighted(board.deck)
        board.deck[power] -= 1
        gain_power(board, power)
        story.power_drawn(hunt, power)
        if power == MULTIPLIES:
            multiply(hunt)
    board.unknown_powers = 0


def multiply(hunt: Hunt) -> None:
    """I8: a new Intruder is hidden in the starting room of a random counter, up to the most for the whole game."""
    board = hunt.board
    rooms = board.tables.starting_rooms
    if board.intruders + board.killed + board.frozen < board.numbers.most_intruders:
        story.announce(hunt, "The Intruder multiplies.")
        hide(hunt, bring_known(hunt, rooms[hunt.chance.between(0, len(rooms) - 1)], INTRUDER, False))


def check_prods(hunt: Hunt) -> None:
    """I9: it stays prodded only while its prodder is in its room with a prod."""
    board = hunt.board
    for counter in board.counters:
        if counter.prodder != NO_ONE:
            prodder = board.crew[counter.prodder]
            if prodder.room != counter.room or not prodder.holds(PROD):
                counter.prodder = NO_ONE
                story.prod_lapses(hunt, counter)


def any_uncontrolled(board: Board) -> bool:
    controlled: i64 = 0
    for counter in board.counters:
        if counter.is_controlled():
            controlled += 1
    return board.intruders > controlled


def grows_on(board: Board) -> i64:
    return board.life_stage().grows_on if board.stage < len(board.tables.stages) else 0


def metamorphose(hunt: Hunt) -> None:
    """I13: on the stage's number the Intruders grow a stage, which ends all control."""
    board = hunt.board
    needed = grows_on(board)
    die = hunt.roll_for(needed)
    if die > needed:
        story.metamorphosis(hunt, die, False)
        return
    board.stage += 1
    board.unknown_powers += board.life_stage().new_powers
    story.metamorphosis(hunt, die, True)
    for counter in board.counters:
        story.breaks_free(hunt, counter)
        counter.asleep = False
        counter.caged = False
        counter.prodder = NO_ONE
    if board.has_power(MULTIPLIES):
        multiply(hunt)


def defeat(hunt: Hunt, intruder: Counter, means: i64) -> None:
    if means == FROZEN:
        hunt.board.frozen += 1
        story.counter_goes(hunt, intruder, "is frozen: captured alive")
    else:
        hunt.board.killed += 1
        story.counter_goes(hunt, intruder, "is lost to space" if means == VENTED else "is dead")
    hunt.count(hunt.slots.beaten + intruder.room, 1)
    hunt.count(hunt.slots.fates + hunt.slots.fate_bars[means], 1)
    take_off(hunt.board, intruder)
