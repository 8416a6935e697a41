"""The prompt and the buttons of each decision."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from designer.intruder import names
from designer.intruder.heat import percent
from designer.intruder.table.deeds import Deeds
from designer.playtest.table import Choice, Host, Prompt
from engine.intruder import advice


def choices_for(host: Host, deeds: Deeds, moves: Sequence[str]) -> list[Choice]:
    """What is allowed comes first. The first of a verb gets its key, and the second the same with Shift."""
    choices = []
    used: Counter[str] = Counter()
    for move in sorted(moves, key=lambda move: move not in host.legal):
        deed = deeds.deed(move)
        key = (deed.key, f"Shift+{deed.key}")[used[deed.key]] if deed.key and used[deed.key] < 2 else ""
        used[deed.key] += 1
        refusal = "" if move in host.legal else host.state.refusal(move)
        run = partial(host.play, move)
        detail = "" if refusal else deed.detail
        choices.append(Choice(deed.text, run, key, deed.icon, detail, deed.tip, refusal, places=deed.places[1:]))
    return choices


def defence_prompt(host: Host, deeds: Deeds) -> Prompt:
    """The safest weapon comes first."""
    defence = host.position["defence"]
    safety = {move: advice.odds(deeds.state, host.position, move) for move in host.legal}
    ranked = sorted(host.legal, key=lambda move: tuple(safety[move].values()), reverse=True)
    choices = []
    for number, move in enumerate(ranked, 1):
        deed, weapon = deeds.deed(move), move.split()[-1].capitalize()
        choices.append(
            Choice(weapon, partial(host.play, move), str(number), "", deed.detail, deed.tip, primary=number == 1)
        )
    heading = f"{deeds.titles[defence['victim']]} is attacked in {deeds.rooms[defence['room']].title}!"
    return Prompt(heading, "Choose a defence.", choices, (defence["room"],))


def phase_prompt(host: Host, deeds: Deeds, advice_text: str, extra: Sequence[Choice]) -> Prompt:
    position = host.position
    tip, ending = "", "End interaction" if position["phase"] == "first-interaction" else "End turn"
    if position["phase"] == "crew":
        ending = "End movement"
        tip = f"Next, the Intruder may grow: {percent(float(advice.odds(deeds.state, position, 'end')['it grows']))}."
    if position["panic"]:
        advice_text = "The crew will panic when this interaction ends. This is their last chance to act."
    end = Choice(ending, partial(host.play, "end"), "Return", tip=tip, primary=True)
    return Prompt(names.PHASES[position["phase"]].capitalize(), advice_text, [*extra, end])
