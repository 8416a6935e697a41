"""The prompt for each decision of the rules."""

from collections.abc import Callable
from functools import partial

from designer.playtest.table import Choice, Prompt
from designer.stealers.draw.counters import compass
from designer.stealers.play.orders import ARROWS
from designer.stealers.play.selection import Selection
from designer.stealers.play.wording import decision_square, name_of, thing_at
from engine.core.text import capital
from engine.stealers import previews
from engine.stealers.rules.narration import kind_noun
from engine.stealers.scenario.squares import FACINGS, lurking_place

_MOST_ENTRY_BUTTONS = 6


def _facings(table: Selection, square: str, move: str) -> list[Choice]:
    play, best = table.host.play, previews.facing_the_marines(table.host.state, square)
    choices = [Choice(facing, partial(play, f"{move} {facing}"), ARROWS[facing]) for facing in FACINGS]
    if move == "face":
        tip = f"To the {compass(best)}"
        choices.append(Choice("Towards the Marines", partial(play, f"face {best}"), "Return", tip=tip, primary=True))
    return choices


def _deploy(table: Selection) -> Prompt:
    waiting = table.host.position["undeployed"]
    name = name_of(waiting[0])
    if square := table.deploying_on:
        text = "Click the way he should look, or press an arrow key. "
        text += "His square was drawn at random." if table.decision["square"] else "Esc picks another square."
        return Prompt(f"Which way does {name} face?", text, _facings(table, square, f"deploy {square}"), (square,))
    text = f"Click a lit square of the zone “{waiting[0]['zone']}”. {len(waiting)} still to deploy."
    return Prompt(f"Deploy {name}", text, places=tuple(table.offered))


def _reinforce(table: Selection) -> Prompt:
    host, position = table.host, table.host.position
    entries = [move.split()[1] for move in host.legal]
    choices = []
    for number, entry in enumerate(entries if len(entries) <= _MOST_ENTRY_BUTTONS else (), 1):
        waits = "A Marine is near: it could not enter this turn (S15)" if previews.must_wait(host.state, entry) else ""
        run = partial(host.play, f"reinforce {entry}")
        choices.append(Choice(entry[:8], run, str(number), tip=waits, places=(lurking_place(entry),)))
    value = {None: "", 0: ", a decoy"}.get(position["drawn_blip"], f" of {position['drawn_blip']}")
    text = f"Click an entry point. {position['blips_to_place']} to place."
    return Prompt(f"Place a new blip{value}", text, choices, tuple(table.offered))


def _place(table: Selection) -> Prompt:
    decision = table.decision
    whose = "Your blip has converted." if decision["voluntary"] else "A Marine saw the blip, so the Marines choose."
    text = f"{whose} Click a lit square next to it. {decision['unplaced']} to place."
    return Prompt(f"Place the next {kind_noun(table.scenario.blips.become)}", text, places=tuple(table.offered))


def _face(table: Selection) -> Prompt:
    square = decision_square(table.host.position)
    heading = f"Which way does {name_of(table.host.position['pieces'][square])} face?"
    return Prompt(heading, "Click the way it should look.", _facings(table, square, "face"), (square,))


def _defend(table: Selection) -> Prompt:
    host, square = table.host, decision_square(table.host.position)
    turn = next(move for move in host.legal if move != "pass")
    choices = [
        Choice(f"Turn {compass(turn[-1])}", partial(host.play, turn), "Return", primary=True),
        Choice("Stay", partial(host.play, "pass"), "Backspace"),
    ]
    heading = f"{capital(thing_at(host.position, square))} has fought off the attack"
    return Prompt(heading, "Turning to face the attacker is free (S21).", choices, (square,))


def _interrupt(table: Selection) -> Prompt:
    host, square = table.host, decision_square(table.host.position)
    choices = [
        Choice("Pass", partial(host.play, "pass"), "Return", primary=True),
        Choice("Don't ask again this turn", table.stop_asking, "Shift+Return"),
    ]
    cp = "CP" if host.position["cp"] is None else f"your {host.position['cp']} CP"
    heading = f"Interrupt {thing_at(host.position, square)}?"
    how = " Click it to shoot." if table.orders and square in table.orders.targets else ""
    return Prompt(heading, f"One action, paid from {cp}.{how}", choices, (square,))


def _free_shot(table: Selection) -> Prompt:
    square = decision_square(table.host.position)
    choices = [Choice("Pass", partial(table.host.play, "pass"), "Return")]
    heading = f"{capital(thing_at(table.host.position, square))} has a free shot"
    return Prompt(heading, "A shot straight after a step is free (S24). Click a target.", choices, (square,))


def _psi(table: Selection) -> Prompt:
    host, decision, square = table.host, table.decision, decision_square(table.host.position)
    (_, as_it_is), *better = previews.psi_results(host.state).items()
    choices = [
        Choice(f"Spend {points}: {result}", partial(host.play, f"psi {points}"), key, primary=key == "Return")
        for (points, result), key in zip(better, ("Return", "Shift+Return"), strict=False)
    ]
    choices.append(Choice(f"Spend none: {as_it_is}", partial(host.play, "pass"), "Backspace"))
    fighter = host.position["pieces"][square]
    text = f"{decision['score']} against {decision['against']}. Each of his {fighter['psi']} psi adds 1 (S37)."
    return Prompt(f"Does {name_of(fighter)} spend psi?", text, choices, (square,))


def _redraw(table: Selection) -> Prompt:
    host, cp = table.host, table.host.position["cp"]
    choices = [
        Choice("Keep them", partial(host.play, "pass"), "Return", primary=True),
        Choice("Draw again", partial(host.play, "redraw"), "R"),
    ]
    heading = f"Turn {host.state.turn}: keep {'your' if cp is None else cp} CP?"
    return Prompt(
        heading, "With a sergeant on the board you may draw once more. The second draw stands (S46).", choices
    )


def _act(table: Selection) -> Prompt:
    host, position, orders = table.host, table.host.position, table.orders
    marines = table.decision["side"] == "marines"
    heading = f"Turn {host.state.turn}: the {'Marines' if marines else 'Stealers'}' phase"
    spent = not any(figure.counter["ap"] for figure in table.ready)
    end = Choice("End phase", partial(host.play, "end"), "Ctrl+Return", primary=spent)
    active_at = position["active"] or ""
    active = position["pieces"].get(active_at)
    if not table.ready:
        text = "Nothing is left to do: end the phase."
    elif orders is None:
        text = f"Click {'a Marine' if marines else 'a blip or a Stealer'} to give orders."
    elif active and active["ap"] and active["id"] != orders.figure.id:
        text = f"Acting now finishes {thing_at(position, active_at)}, with {active['ap']} AP unspent (S8)."
    elif position["free_shot"] == orders.figure.handle and orders.targets:
        text = "A shot straight after his step is free (S24): click a target."
    elif not orders.figure.counter["ap"]:
        text = "No AP left. Go on with CP, or pick another Marine." if marines and position["cp"] != 0 else ""
        text = text or "No AP left. Pick another piece."
    else:
        text = "Click a numbered square to walk there, a door to open it, or a target."
    return Prompt(
        heading, text, [Choice("Next", table.select_next, "Tab", tip="Select the next piece that can act"), end]
    )


_PROMPTS: dict[str, Callable[[Selection], Prompt]] = {
    "act": _act,
    "deploy": _deploy,
    "reinforce": _reinforce,
    "place": _place,
    "face": _face,
    "defend": _defend,
    "interrupt": _interrupt,
    "free-shot": _free_shot,
    "psi": _psi,
    "redraw": _redraw,
}


def prompt_for(table: Selection) -> Prompt:
    if table.aiming:
        stop = Choice("Cancel", table.cancel, "Esc")
        return Prompt("Aim the flame", "Click a lit square. Its whole section burns, friends too (S27).", [stop])
    return _PROMPTS[table.decision["kind"]](table)
