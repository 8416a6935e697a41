"""What the prompt says when no decision of the rules is at hand."""

from functools import partial

from designer.playtest.model.controller import DiceWanted, GameController, Hint
from designer.playtest.model.session import PERSON
from designer.playtest.model.wording import phase_title, seat_name, verdict
from designer.playtest.table import Choice, Prompt
from engine.analysis.findings.wording import counted

_ROLLS = {"shot": "a shot", "attack": "a fight", "fire": "fire", "move": "a move"}


def _dice(playing: GameController, wanted: DiceWanted) -> Prompt:
    typed, event = wanted.typed, wanted.event
    places = event.places[: 1 if event.kind == "move" else None] if event else ()  # where it leads is not rolled yet
    named = [playing.game.place_name(playing.session.scenario, place) for place in dict.fromkeys(places)]
    purpose = _ROLLS.get(event.kind, "a roll") if event else "a roll"
    where = f": {' and '.join(named[:2])}" if named else ""
    back = partial(playing.type_dice, typed[:-1]) if typed else playing.drop_dice
    choices = [
        *(Choice(str(face), partial(playing.type_dice, (*typed, face)), str(face)) for face in range(1, 7)),
        Choice("Back", back, "Backspace"),
        Choice("Roll", playing.roll_the_rest, "Return", tip="Let Deckplan roll what this move still needs"),
    ]
    so_far = f"So far {' '.join(map(str, typed))}. " if typed else ""
    heading = f"Type {'the die' if wanted.left == 1 else f'{wanted.left} dice'} for {purpose}"
    return Prompt(heading, f"{so_far}Your table's roll{where}.", choices, places)


def _hint(playing: GameController, hint: Hint) -> Prompt:
    drop = Choice("No, thanks", playing.drop_hint, "Esc")
    if hint.move is None:
        return Prompt(f"The {hint.bot} bot is thinking about a hint…", "It sees only what you see.", [drop])
    text, places = playing.table.describe_move(hint.move)
    follow = Choice("Do it", partial(playing.play, hint.move), "Return", primary=True)
    return Prompt(
        f"Hint: {text}", f"What the {hint.bot} bot would do, seeing only what you see.", [follow, drop], places
    )


def prompt_of(playing: GameController) -> Prompt:
    session, state, game = playing.session, playing.state, playing.game
    moment = f"Turn {state.turn}, {phase_title(state.phase_name())}"
    pause = Choice("Pause", partial(playing.set_running, False), "P", "mdi6.pause")
    if playing.dice_wanted:
        return _dice(playing, playing.dice_wanted)
    if state.is_over():
        replay = Choice("Replay", partial(replay_all, playing), icon="mdi6.replay")
        heading = f"{verdict(game, state.winner)} in turn {state.turn}"
        return Prompt(heading, game.reason_text(session.scenario, state.reason), [replay])
    if playing.is_replaying:
        return Prompt("Replaying", moment, [pause])
    side = state.to_move()
    title, seat = game.sides[side].title, session.seats[side]
    if playing.hands_over:
        ready = Choice("Ready", playing.sit_down, "Return", primary=True)
        return Prompt(f"Hand over: {title} to play", "All secrets are hidden until the other has looked away.", [ready])
    if playing.legal:
        return _hint(playing, playing.hint) if playing.hint else playing.table.prompt()
    if seat == PERSON:
        back = Choice("Show the player's view", partial(look_as, playing, None), "Return")
        return Prompt(f"{title} to move", "You are looking at the other side's view.", [back])
    if playing.in_past:
        later = sum(stop > session.at for stop in session.stops(playing.viewer))
        replay = Choice("Replay", partial(playing.set_running, True), "P", "mdi6.play", primary=True)
        play_on = Choice("Play on from here", playing.play_on, tip="The bots choose their moves afresh")
        return Prompt(moment, f"{title} to move. The game has {counted(later, 'more move')}.", [replay, play_on])
    if not playing.running:
        go = Choice("Go on", partial(playing.set_running, True), "P", "mdi6.play", primary=True)
        return Prompt("Paused", f"{moment}. {title} to move: {seat_name(seat).lower()}.", [go])
    return Prompt(f"{title} to move", f"{moment}. The {seat_name(seat).lower()} is playing…", [pause])


def replay_all(playing: GameController) -> None:
    playing.go_to(0)
    playing.set_running(True)


def look_as(playing: GameController, side: int | None) -> None:
    playing.viewpoint.chosen = side
    playing.refresh_view()
