"""The Intruders' life: powers (I7), multiplying (I8), control (I9), growth (I13) and death."""

from mypy_extensions import i64

from engine.intruder.rules import narration
from engine.intruder.rules.belongings import restraint_of
from engine.intruder.rules.counters import bring_known, hide, take_off
from engine.intruder.rules.kinds import bit
from engine.intruder.rules.position import Counter, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import AS_PROD, FROZEN, INTRUDER, NO_ITEM, NO_ONE, NO_POWER, VENTED


def gain_power(position: Position, power: i64) -> None:
    """Known powers are not in the deck, and `none` is never listed."""
    if power != NO_POWER and not position.has_power(power):
        position.powers |= bit(power)
        position.traits = position.traits.plus(position.tables.powers[power].traits)
        position.deck[power] = 0


def reveal_power(state: GameState, power: i64) -> None:
    gain_power(state.position, power)
    narration.power_drawn(state, power)
    if state.position.tables.powers[power].traits.multiplies:
        multiply(state)


def powers_due(position: Position) -> list[int]:
    """Those that it has by its life stage (I27), and has not yet gained."""
    tables = position.tables
    return [
        power
        for power in tables.staged_powers
        if tables.powers[power].from_stage <= position.stage and not position.has_power(power)
    ]


def cards_left(position: Position) -> i64:
    cards: i64 = 0
    for copies in position.deck:
        cards += copies
    return cards


def determine_powers(state: GameState) -> None:
    """I7: each unknown power is drawn without replacement. An empty deck gives nothing."""
    position = state.position
    while position.unknown_powers > 0 and cards_left(position) > 0:
        position.unknown_powers -= 1
        power = state.chance.weighted(position.deck)
        position.deck[power] -= 1
        reveal_power(state, power)
    position.unknown_powers = 0


def multiply(state: GameState) -> None:
    """I8: a new Intruder is hidden in the starting room of a random counter, up to the most for the whole game."""
    position = state.position
    rooms = position.tables.starting_rooms
    so_far = position.intruders + position.killed + position.frozen
    if position.intruders > 0 and so_far < position.numbers.most_intruders:
        narration.announce(state, "The Intruder multiplies.")
        hide(state, bring_known(state, rooms[state.chance.between(0, len(rooms) - 1)], INTRUDER, False))


def check_prods(state: GameState) -> None:
    """I9: it stays prodded only while its prodder is in its room with a prod."""
    position = state.position
    for counter in position.counters:
        if counter.prodder != NO_ONE:
            prodder = position.crew[counter.prodder]
            if prodder.room != counter.room or restraint_of(position, prodder, AS_PROD) == NO_ITEM:
                counter.prodder = NO_ONE
                narration.prod_lapses(state, counter)


def any_uncontrolled(position: Position) -> bool:
    controlled: i64 = 0
    for counter in position.counters:
        if counter.is_controlled():
            controlled += 1
    return position.intruders > controlled


def grows_on(position: Position) -> i64:
    return position.life_stage().grows_on if position.stage < len(position.tables.stages) else 0


def metamorphose(state: GameState) -> None:
    """I13: on the stage's number the Intruders grow a stage."""
    needed = grows_on(state.position)
    die = state.roll_for(needed)
    if die > needed:
        narration.metamorphosis(state, die, False)
    else:
        grow(state, die)


def grow(state: GameState, die: i64) -> None:
    """Growing ends all control."""
    position = state.position
    position.stage += 1
    position.unknown_powers += position.life_stage().new_powers
    narration.metamorphosis(state, die, True)
    for counter in position.counters:
        narration.breaks_free(state, counter)
        counter.asleep = False
        counter.caged = False
        counter.prodder = NO_ONE
    for power in powers_due(position):
        gain_power(position, power)
        narration.power_drawn(state, power)
    if position.traits.multiplies:
        multiply(state)


def defeat(state: GameState, intruder: Counter, means: i64) -> None:
    if means == FROZEN:
        state.position.frozen += 1
        narration.counter_goes(state, intruder, "is frozen: captured alive")
    else:
        state.position.killed += 1
        narration.counter_goes(state, intruder, "is lost to space" if means == VENTED else "is dead")
    state.count(state.slots.beaten + intruder.room, 1)
    state.count(state.slots.fates + state.slots.fate_bars[means], 1)
    take_off(state.position, intruder)
