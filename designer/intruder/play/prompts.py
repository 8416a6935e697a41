"""The prompt and the buttons of each decision."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from designer.intruder.draw import names
from designer.intruder.draw.heat import percent
from designer.intruder.play.action_keys import ActionKeys
from designer.intruder.play.boarding import board_and_launch
from designer.intruder.play.orders import Offers
from designer.playtest.table import Choice, Host, Prompt
from engine.intruder import previews
from engine.intruder.rules.view import IntruderView
from engine.intruder.scenario import kinds, ship, wording
from engine.intruder.scenario.people import capabilities
from engine.intruder.walks import Step


def _moves_of_party(host: Host[IntruderView], move: str, party: Sequence[str]) -> list[str]:
    """The legal moves that one order stands for. All who are selected build; any other action is the leader's."""
    verb, _, *rest = move.split()
    if verb != "build":
        return [move] if move in host.legal else []
    state, moves = host.state.clone(), []
    for crew_id in party:  # one may finish the last weapon that the game allows
        if (own := " ".join([verb, crew_id, *rest])) in state.legal_texts():
            state.play(own)
            moves.append(own)
    return moves


def choices_for(host: Host[IntruderView], offers: Offers, party: Sequence[str], keys: ActionKeys) -> list[Choice]:
    """The actions of the party's leader. What is allowed comes first."""
    orders = {move: _moves_of_party(host, move, party) for move in offers.at_hand(party[0])}
    offered = [offers.offer(move) for move in sorted(orders, key=lambda move: not orders[move])]
    room = host.position["crew"][party[0]]["room"]
    assigned = keys.assign([offer.move for offer in offered], [offer.key for offer in offered], room)
    choices = []
    for offer, key in zip(offered, assigned, strict=True):
        moves = orders[offer.move]
        refusal = "" if moves else host.state.refusal(offer.move)
        detail = "" if refusal else offer.detail
        run = partial(host.play, *moves)
        if offer.move.startswith("launch") and offers.scenario.rules.self_destruct.choose_passengers:
            run = partial(board_and_launch, host, offers, party[0])
        choices.append(Choice(offer.text, run, key, offer.icon, detail, offer.tip, refusal, places=offer.places[1:]))
    return choices


def defences(host: Host[IntruderView], offers: Offers) -> list[Choice]:
    """The safest weapon comes first. Each shows all its odds."""
    odds = {move: previews.odds(offers.state, host.position, move) for move in host.legal}
    choices = []
    for number, move in enumerate(sorted(odds, key=lambda move: tuple(odds[move].values()), reverse=True), 1):
        offer, item = offers.offer(move), move.split()[-1]
        weapon = "Improvised" if item == kinds.IMPROVISED else wording.item_title(offers.scenario.rules, item)
        choices.append(Choice(weapon, partial(host.play, move), str(number), offer.icon, offer.detail, offer.tip))
    return choices


def defence_prompt(host: Host[IntruderView], offers: Offers) -> Prompt:
    defence = host.position["defence"]
    assert defence is not None
    choices = [
        replace(choice, icon="", detail=choice.detail.partition(",")[0], primary=choice.key == "1")
        for choice in defences(host, offers)
    ]
    text = f"In {offers.rooms[defence['room']].title}. Choose a defence."
    return Prompt(f"{offers.titles[defence['victim']]} is attacked!", text, choices, (defence["room"],))


def phase_prompt(
    host: Host[IntruderView], offers: Offers, advice_text: str, extra: Sequence[Choice], end_key: str
) -> Prompt:
    position = host.position
    tip, ending = "", "End interaction" if position["phase"] == "first-interaction" else "End turn"
    if position["phase"] == "crew":
        ending = "End movement"
        tip = (
            f"Next, the Intruder may grow: {percent(float(previews.odds(offers.state, position, 'end')['it grows']))}."
        )
    if position["panic"]:
        advice_text = "The crew will panic when this interaction ends. This is their last chance to act."
    end = Choice(ending, partial(host.play, "end"), end_key, tip=tip, primary=True)
    return Prompt(names.PHASES[position["phase"]].capitalize(), advice_text, [*extra, end])


def why_not_walk(host: Host[IntruderView], offers: Offers, crew_id: str, room: str, way: Sequence[Step]) -> str:
    """The rules know only steps to the next room, so for a room with no `way` to it the words are ours."""
    if way or host.position["phase"] != "crew":
        moves = way[0].moves if way else [f"move {crew_id} {room}"]
        return host.state.refusal(next(move for move in moves if move not in host.legal))
    title, kind, rules = offers.rooms[room].title, offers.rooms[room].kind, offers.scenario.rules
    if room in host.position["locked"] and kind not in offers.can(crew_id).unlocks:
        keys = names.role_list(rules, (role for role in rules.roles if kind in capabilities(rules, role).unlocks))
        return f"{f'Only {keys}' if keys else 'Nobody'} may unlock {title} (I2)."
    link = ship.neighbours(offers.scenario)[host.position["crew"][crew_id]["room"]].get(room)
    if link in (*ship.DOORS, "crawlway") and host.position["crew"][crew_id]["points"]:
        return host.state.refusal(f"move {crew_id} {room}")
    why = "Only an Intruder uses a shaft (I30)." if link == "shaft" else "Only counters use ducts (I1)."
    return f"No doors that {offers.titles[crew_id]} can pass lead to {title}. {why}"
