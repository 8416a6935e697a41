"""Triggers as a scenario holds them: the words that both games share, and how each reads as a sentence.

A game subclasses `Trigger`, `AllOf`, `AnyOf` and `Not` to narrow their fields to its own vocabulary.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from engine.core.model import Model, Name, Ref, Text
from engine.core.runtime import triggers as run
from engine.core.text import as_sentence, capital, in_words, listed

Comparison = Literal["at-least", "at-most", "exactly"]
Amount = Annotated[int, Field(ge=-9999, le=9999)]


@dataclass
class Wiring:
    """What building a trigger needs. `tables` is the game's own; counters get their numbers here."""

    tables: Any
    counters: list[str] = field(default_factory=list)
    trigger_name: str = ""

    def counter(self, name: str) -> int:
        if name not in self.counters:
            self.counters.append(name)
        return self.counters.index(name)


class Condition(Model):
    """Subclasses carry a `test` literal as their tag, and a `label` for menus."""

    label: ClassVar[str]

    def sentence(self) -> str:
        """A clause, such as "at least 3 Marines have exited"."""
        raise NotImplementedError

    def past(self) -> str:
        """The same for something that need only have been so once: "a Marine has been in the vault"."""
        return self.sentence()

    def denial(self) -> str:
        """The clause for when it does not hold."""
        raise NotImplementedError

    def build(self, wiring: Wiring) -> run.Test:
        raise NotImplementedError


class Compared(Condition):
    """A number of the game compared with `n`."""

    compare: Comparison = Field("at-least", title="Is")
    n: Amount = Field(1, title="Number")

    def quantity(self, wiring: Wiring) -> run.Quantity:
        raise NotImplementedError

    def amount(self) -> str:
        return f"{self.compare.replace('-', ' ')} {self.n}"

    def denial(self) -> str:
        if self.compare == "exactly":
            return self._inexact()
        compare, n = ("at-most", self.n - 1) if self.compare == "at-least" else ("at-least", self.n + 1)
        return self.replace(compare=compare, n=n).sentence()

    def _inexact(self) -> str:
        """Only "no Marine is out" and "Grendel is dead" go without the word "exactly"."""
        if "exactly " in (clause := self.sentence()):
            return clause.replace("exactly ", "not exactly ", 1)
        return (self.replace(n=0) if self.n else self.replace(compare="at-least", n=1)).sentence()

    def counting(self, noun: str, plural: str = "") -> tuple[str, bool]:
        """As in "a Marine", "no Marine" or "fewer than three Marines", and whether that takes a plural verb."""
        if self.n == 0 and self.compare != "at-least":
            return f"no {noun}", False
        if self.compare == "at-most":
            return f"fewer than {in_words(self.n + 1, noun, plural)}", True
        if self.compare == "exactly":
            return f"exactly {in_words(self.n, noun, plural, one='one')}", self.n != 1
        return "at least " * (self.n != 1) + in_words(self.n, noun, plural, none="0"), self.n != 1

    def build(self, wiring: Wiring) -> run.Quantity:
        quantity = self.quantity(wiring)
        quantity.low = -run.UNBOUNDED if self.compare == "at-most" else self.n
        quantity.high = run.UNBOUNDED if self.compare == "at-least" else self.n
        return quantity


class TurnIs(Compared):
    label = "The turn"
    test: Literal["turn"] = "turn"

    def sentence(self) -> str:
        return f"it is turn {self.n}" + {"at-least": " or later", "at-most": " or earlier", "exactly": ""}[self.compare]

    def _inexact(self) -> str:
        return f"it is not turn {self.n}"

    def quantity(self, wiring: Wiring) -> run.Quantity:
        return run.TurnNumber()


class CounterIs(Compared):
    label = "A counter of your own"
    test: Literal["counter"] = "counter"
    counter: Annotated[Name, Ref("counter")] = Field("count", title="Counter")

    def sentence(self) -> str:
        return f"the counter “{self.counter}” is {self.amount()}"

    def quantity(self, wiring: Wiring) -> run.Quantity:
        return run.CounterValue(wiring.counter(self.counter))


class Since(Condition):
    """A number, less what `NoteNumber` has put in `counter`. Only stages use it, so no file holds one."""

    of: Compared
    counter: str

    def sentence(self) -> str:
        return f"{self.of.sentence()} since the stage began"

    def denial(self) -> str:
        return f"{self.of.denial()} since the stage began"

    def build(self, wiring: Wiring) -> run.Test:
        quantity = self.of.build(wiring)
        quantity.head_start = wiring.counter(self.counter)
        return quantity


def _denied_singly(condition: Condition) -> Condition:
    """De Morgan's laws, since a reader cannot tell how far the "not" of "not A and B" reaches."""
    if not isinstance(condition, Not):
        return condition
    inner = condition.of
    if isinstance(inner, Not):
        return _denied_singly(inner.of)
    if isinstance(inner, AllOf | AnyOf):
        denials = tuple(Not(of=part) for part in inner.of)
        return AnyOf(of=denials) if isinstance(inner, AllOf) else AllOf(of=denials)
    return condition


def _joined(conditions: Sequence[Condition], word: str, *, past: bool = False) -> str:
    """An inner list opens with "both" or "either", and commas set it apart."""
    clauses, is_nested = [], False
    for part in map(_denied_singly, conditions):
        opening = ""
        if isinstance(part, AllOf | AnyOf) and len(part.of) > 1:
            opening, is_nested = "both " if isinstance(part, AllOf) else "either ", True
        clauses.append(opening + (part.past() if past else part.sentence()))
    return f"{',' * is_nested} {word} ".join(clauses)


class AllOf(Condition):
    label = "All of these"
    test: Literal["all"] = "all"
    of: tuple[Condition, ...] = ()

    def sentence(self) -> str:
        return _joined(self.of, "and") or "anything at all is so"

    def past(self) -> str:
        return f"{_joined(self.of, 'and', past=True)} at the same time" if len(self.of) > 1 else self.sentence()

    def build(self, wiring: Wiring) -> run.Test:
        return run.AllHold([part.build(wiring) for part in self.of])


class AnyOf(Condition):
    label = "Any of these"
    test: Literal["any"] = "any"
    of: tuple[Condition, ...] = ()

    def sentence(self) -> str:
        return _joined(self.of, "or") or "the impossible happens"

    def past(self) -> str:
        return _joined(self.of, "or", past=True) or self.sentence()

    def build(self, wiring: Wiring) -> run.Test:
        return run.AnyHolds([part.build(wiring) for part in self.of])


class Not(Condition):
    label = "Not this"
    test: Literal["not"] = "not"
    of: Condition

    def sentence(self) -> str:
        inner = self.of
        return _denied_singly(self).sentence() if isinstance(inner, Not | AllOf | AnyOf) else inner.denial()

    def build(self, wiring: Wiring) -> run.Test:
        return run.Fails(self.of.build(wiring))


class Effect(Model):
    """Subclasses carry a `do` literal as their tag, and a `label` for menus."""

    label: ClassVar[str]

    secrecy: Literal["usual", "secret", "known"] = Field(
        "usual",
        title="Secret or known",
        description="Whether the players know of it beforehand. Usually a message is secret, and bringing in blips, "
        "Stealers or counters is secret from the Marines or crew. All else is known.",
    )

    def sentence(self) -> str:
        """A clause, such as "the Marines win"."""
        raise NotImplementedError

    def build(self, wiring: Wiring) -> run.RuleEffect:
        raise NotImplementedError


class Ending(Effect):
    """Ends the game, with the trigger's name as the reason. `winner` is a side's number or `DRAW`."""

    winner: ClassVar[int]

    def build(self, wiring: Wiring) -> run.RuleEffect:
        return run.EndGame(self.winner, wiring.trigger_name)


class Draw(Ending):
    label = "The game is a draw"
    winner = 2
    do: Literal["draw"] = "draw"

    def sentence(self) -> str:
        return "the game is a draw"


class SetCounter(Effect):
    label = "Set a counter"
    do: Literal["set-counter"] = "set-counter"
    counter: Annotated[Name, Ref("counter")] = Field("count", title="Counter")
    to: Amount = Field(0, title="To")

    def sentence(self) -> str:
        return f"the counter “{self.counter}” is set to {self.to}"

    def build(self, wiring: Wiring) -> run.RuleEffect:
        return run.ChangeCounter(wiring.counter(self.counter), self.to, False)


class AddToCounter(Effect):
    label = "Add to a counter"
    do: Literal["add-to-counter"] = "add-to-counter"
    counter: Annotated[Name, Ref("counter")] = Field("count", title="Counter")
    amount: Amount = Field(1, title="Amount")

    def sentence(self) -> str:
        return f"the counter “{self.counter}” goes {'down' if self.amount < 0 else 'up'} by {abs(self.amount)}"

    def build(self, wiring: Wiring) -> run.RuleEffect:
        return run.ChangeCounter(wiring.counter(self.counter), self.amount, True)


class NoteNumber(Effect):
    """For `Since`."""

    of: Compared
    counter: str

    def sentence(self) -> str:
        return "the count starts afresh"

    def build(self, wiring: Wiring) -> run.RuleEffect:
        return run.NoteValue(wiring.counter(self.counter), self.of.quantity(wiring))


class Message(Effect):
    label = "Show a message"
    do: Literal["message"] = "message"
    text: Text = Field("", title="Text")

    def sentence(self) -> str:
        return f"the players are told “{self.text}”"

    def build(self, wiring: Wiring) -> run.RuleEffect:
        return run.ShowMessage(self.text)


def outcome_of(effects: Sequence[Effect]) -> str:
    """As one clause."""
    return listed([effect.sentence() for effect in effects]) or "nothing happens"


class Trigger(Model):
    """A moment, a condition and effects. A game's `moments` maps each value of `when` to its words, in order."""

    moments: ClassVar[dict[str, str]]
    always: ClassVar[str]  # the moment that comes after every move
    set_up: ClassVar[str]  # and the one before the first

    name: Name = Field(title="Name", description="The reason that is given when this ends the game.")
    when: str
    turn: int | None = Field(None, ge=1, le=9999, title="Only in turn")
    once: bool = Field(False, title="Only the first time")
    condition: Condition | None = None
    effects: tuple[Effect, ...] = ()

    def is_on_the_map(self) -> bool:
        """Whether the players can see that it is there, even if all that it does is secret."""
        return False

    def title(self) -> str:
        return capital((self.name if " " in self.name else self.name.replace("-", " ")).rstrip("."))

    def winner(self) -> int | None:
        """Whom it lets win, or `DRAW`. None if it does not end the game."""
        return next((effect.winner for effect in self.effects if isinstance(effect, Ending)), None)

    def moment(self) -> str:
        """As in "at the start of turn 4" or "at the end of each turn"."""
        words, repeats = self.moments[self.when], not self.once and self.winner() is None
        if self.when == self.always:
            words = words if repeats else "after the first move"
        elif words.endswith("a turn"):
            which = "each turn" if repeats else "a turn" if self.condition else "turn 1"
            return words.removesuffix("a turn") + (f"turn {self.turn}" if self.turn else which)
        elif not repeats and not self.condition and not self.turn:
            return f"{words}, once"
        return f"{words} in turn {self.turn}" if self.turn else words

    def cue(self) -> str:
        """The moment and the condition, as a clause that says when."""
        if self.condition is None:
            return self.moment()
        clause, ends = self.condition.sentence(), self.winner() is not None
        if self.when == self.always:
            opening = "as soon as" if ends else "the first time that" if self.once else "whenever"
            return f"{opening} {clause}" + (f" in turn {self.turn}" if self.turn else "")
        if self.once and not ends and not self.turn:
            return f"the first time that {clause} {self.moment()}"
        return f"if, {self.moment()}, {clause}" if ends else f"{self.moment()}, if {clause}"

    def sentence(self) -> str:
        """An ending leads with who wins, and anything else with when it happens."""
        if len(self.effects) == 1 and self.winner() is not None:
            return f"{capital(outcome_of(self.effects))} {self.cue()}."
        return as_sentence(f"{self.cue()}, {outcome_of(self.effects)}")
