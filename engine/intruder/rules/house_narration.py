"""The log's lines for the house rules I25 to I32. Like those in `narration`, each returns at once without a log."""

from mypy_extensions import i64

from engine.core.events import EVERYONE, Event
from engine.intruder.rules import terms
from engine.intruder.rules.narration import announce, it, item_words, tell, where, who
from engine.intruder.rules.position import Counter, Member
from engine.intruder.rules.state import GameState
from engine.intruder.rules.tables import Link
from engine.intruder.rules.terms import CREW_SIDE, INTRUDER_SIDE


def _of_counter(state: GameState, counter: Counter, words: str, die: i64 = 0, notable: bool = False) -> None:
    tell(state, "action", INTRUDER_SIDE, f"{it(state, counter)} {words}.", [counter.room], die, notable)


def heads_for(state: GameState, counter: Counter, room: i64, die: i64) -> None:
    if state.log is not None:
        _of_counter(state, counter, f"heads for {where(state, room)}", die)


def batters(state: GameState, counter: Counter, room: i64, die: i64, breaks: bool) -> None:
    if state.log is not None:
        outcome = "an Intruder would break through" if breaks else "it holds"
        _of_counter(state, counter, f"tries the way to {where(state, room)}: {outcome}", die)


def breaks_in(state: GameState, intruder: Counter, room: i64) -> None:
    if state.log is not None:
        _of_counter(state, intruder, f"breaks open the way to {where(state, room)}, for good", notable=True)


def loses_the_scent(state: GameState, counter: Counter, die: i64) -> None:
    if state.log is not None:
        _of_counter(state, counter, "does not stalk", die)


def slips(state: GameState, intruder: Counter, die: i64, gets_away: bool) -> None:
    if state.log is not None:
        _of_counter(state, intruder, "slips away" if gets_away else "stands its ground", die, gets_away)


def is_wounded(state: GameState, intruder: Counter) -> None:
    if state.log is not None:
        left = state.position.traits.wounds + 1 - intruder.wounds
        _of_counter(state, intruder, f"is wounded: {left} more will kill it", notable=True)


def harms(state: GameState, intruder: Counter, member: Member, die: i64, kills: bool) -> None:
    if state.log is not None:
        text = f"{who(state, member)} {'is caught by' if kills else 'escapes'} the harm that comes of hurting it."
        tell(state, "attack", INTRUDER_SIDE, text, [intruder.room], die)


def is_helped(state: GameState, member: Member, item: i64) -> None:
    if state.log is not None:
        bonus = state.position.tables.items[item].bonus
        text = f"{who(state, member)} has a bonus of {bonus} from {item_words(state, item)}."
        tell(state, "action", CREW_SIDE, text, [member.room])


def used_up(state: GameState, member: Member, item: i64) -> None:
    """Of gas this goes without saying (I16)."""
    if state.log is not None and item != terms.GAS:
        text = f"{who(state, member)}’s {state.position.tables.items[item].noun} is used up."
        tell(state, "action", CREW_SIDE, text, [member.room])


def event_roll(state: GameState, die: i64, needed: i64) -> None:
    if state.log is not None:
        tell(state, "action", EVERYONE, f"A die is rolled for an event, which needs {needed} or less.", [], die)


def joins(state: GameState, member: Member) -> None:
    if state.log is not None:
        text = f"{who(state, member)} joins the crew in {where(state, member.room)}."
        tell(state, "action", CREW_SIDE, text, [member.room], notable=True)


def link_changes(state: GameState, link: Link, to: i64) -> None:
    if state.log is not None:
        text = (
            f"The way between {where(state, link.one)} and {where(state, link.other)} is now {terms.LINK_STATES[to]}."
        )
        tell(state, "action", EVERYONE, text, [link.one, link.other], notable=True)


def score_changes(state: GameState, amount: i64) -> None:
    if state.log is not None:
        announce(state, f"The score goes {'down' if amount < 0 else 'up'} by {abs(amount)}.")


def _who_was_drawn(state: GameState) -> str:
    return f"{state.position.tables.secret_person} is {who(state, state.person(terms.THE_DRAWN))}."


def secret_draw(state: GameState) -> None:
    """For the designer's eyes."""
    if state.log is not None:
        text = f"Unknown to the crew, {_who_was_drawn(state)}"
        state.log.append(Event("reveal", text, state.turn, INTRUDER_SIDE, only_for=INTRUDER_SIDE))


def unmasked(state: GameState) -> None:
    if state.log is not None:
        tell(state, "reveal", INTRUDER_SIDE, _who_was_drawn(state), [state.person(terms.THE_DRAWN).room], notable=True)
