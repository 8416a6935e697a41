"""The buttons for what only some pieces and scenarios have: special weapons, guard, objects, consoles and ladders."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Protocol

from designer.playtest.table import Choice, Host
from designer.stealers.draw.furnishings import object_title
from designer.stealers.play.figures import Figure, beside
from designer.stealers.play.wording import percent, thing_at
from engine.analysis.findings.wording import counted
from engine.stealers import previews
from engine.stealers.rules.view import StealersView
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.ruleset import Weapon
from engine.stealers.scenario.squares import FACINGS, place_of, square_of


class ChoiceMaker(Protocol):
    def __call__(self, text: str, move: str, key: str, icon: str, *places: str, tip: str = "") -> Choice: ...


def burst_warning(chance: Fraction) -> str:
    return f". The weapon may burst and kill him: {percent(chance)} (S33)" if chance else ""


def _keyed(choices: list[Choice]) -> Iterator[Choice]:
    """Of several alike, the first that is allowed keeps the key, and the next get 2, 3 and so on."""
    for number, choice in enumerate(sorted(choices, key=lambda choice: bool(choice.refusal)), 1):
        yield choice if number == 1 else replace(choice, key=str(number) if number < 10 else "")


class Equipment:
    """For one piece on the board. A button appears only where its thing is, so that plain missions show none."""

    def __init__(self, host: Host[StealersView], scenario: StealersScenario, figure: Figure, make: ChoiceMaker) -> None:
        self._state, self._position, self._scenario, self._make = host.state, host.position, scenario, make
        self._at, self._counter = figure.handle, figure.counter

    def for_arms(self, weapon: Weapon | None) -> Iterator[Choice]:
        at, counter = self._at, self._counter
        if weapon and weapon.full_auto:
            yield self._full_auto(weapon)
        if weapon and weapon.reloads:
            tip = f"Back to {weapon.ammo} rounds. {counted(counter.get('reloads', 0), 'reload')} left (S32)"
            yield self._make("Reload", f"reload {at}", "Shift+R", "ammunition", tip=tip)
        if stowed := counter.get("stowed"):
            left = f", which has {counted(counter['stowed_ammo'], 'shot')} left" if "stowed_ammo" in counter else ""
            tip = f"Take his other weapon in hand{left} (S47)"
            yield self._make(f"Switch to the {stowed}", f"switch {at}", "W", "swap-horizontal", tip=tip)
        if "guard" in counter:
            tip = "If he is losing a close combat, he rolls again (S44)"
            yield self._make("Guard", f"guard {at}", "G", "shield-half-full", tip=tip)

    def _full_auto(self, weapon: Weapon) -> Choice:
        odds, pieces = previews.full_auto_odds(self._state, self._at), self._position["pieces"]
        friends = [place for place in odds if place in pieces and pieces[place]["side"] == self._counter["side"]]
        targets = "".join(f"\n{percent(chance)} for {thing_at(self._position, p)}" for p, chance in odds.items())
        burst = burst_warning(previews.burst_odds(self._state, self._at, full_auto=True))
        tip = f"{weapon.full_auto_rounds} rounds at all in his fire arc, again while any falls (S34){burst}{targets}"
        text = f"Full auto: {counted(len(friends), 'friend')} too!" if friends else "Full auto"
        return self._make(text, f"full-auto {self._at}", "Shift+S", "bullet", *odds, tip=tip)

    def for_square(self) -> Iterator[Choice]:
        at, square = self._at, square_of(self._at)
        if self._counter["side"] == "marines":
            yield from self._carrying()
        if any(console.at == square and console.side == self._counter["side"] for console in self._scenario.consoles()):
            yield self._make("Use the console", f"use {at}", "Shift+U", "monitor", at)
        for ends in self._scenario.ladders:
            if square in ends:
                far = place_of(ends[ends[0] == square])
                yield self._make(f"Climb to {far}", f"climb {at}", "K", "ladder", far, tip="It keeps its facing (S42)")

    def _carrying(self) -> Iterator[Choice]:
        at, pieces, objects = self._at, self._position["pieces"], self._position["objects"]
        if load := self._counter.get("carries"):
            title = object_title(self._scenario, load)
            yield self._make(f"Drop {title}", f"drop {at}", "Shift+T", "tray-arrow-down")
            near = [place for facing in FACINGS if (place := beside(at, facing)) in pieces]
            yield from _keyed(
                [
                    self._make(
                        f"Hand to {thing_at(self._position, place)}", f"hand {at} {place}", "J", "hand-extended", place
                    )
                    for place in near
                    if pieces[place]["side"] == "marines"
                ]
            )
            return
        here = [name for name, thing in objects.items() if thing["is"] == "loose" and thing.get("at") == at]
        yield from _keyed(
            [
                self._make(f"Take {object_title(self._scenario, name)}", f"take {at} {name}", "T", "tray-arrow-up")
                for name in here
            ]
        )
