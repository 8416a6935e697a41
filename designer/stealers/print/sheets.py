"""What Stealers puts on the mission sheet."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.printing.blocks import Block, Heading, Item, Prose, Unit
from designer.printing.columns import Band
from designer.printing.coordinates import RULER, paint_rulers
from designer.printing.rule_values import changed_rules
from designer.printing.sheets import Secret, Sheets, Token
from designer.stealers.draw.counters import counter_of, kind_title, paint_counter, paint_marking
from designer.stealers.draw.furnishings import hits_left, object_traits, paint_console, paint_ladder, paint_object
from designer.stealers.print.aid import aid_of, profile_of
from designer.stealers.print.counters import kinds_in_play, tokens_of, weapons_carried
from designer.stealers.print.equipment_aid import object_rules
from designer.stealers.print.layout import to_build
from engine.analysis.findings.wording import counted
from engine.core.briefing import deadline_of, last_turn
from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.core.model import Model
from engine.core.objectives import Trigger
from engine.core.references import references
from engine.core.text import capital
from engine.formats.native.box_file import load_box
from engine.stealers.rules.narration import kind_noun, squad_title
from engine.stealers.scenario.model import Marking, Object, Piece, Region, StealersScenario
from engine.stealers.scenario.objectives import BringIn
from engine.stealers.scenario.ruleset import AMBUSH, BLIP, KINDS, WEAPONS
from engine.stealers.scenario.squares import CLOSED_DOOR, OPEN_DOOR, place_of


def _own_knowledge(scenario: StealersScenario, side: str) -> Iterator[Block]:
    """A side's briefing, and for the Stealers the values of the blips that the scenario sets."""
    if (briefing := scenario.briefing.marines if side == "marines" else scenario.briefing.stealers).strip():
        yield Prose(briefing)
    arrivals = (part for _, part in walk(triggers_of(scenario)) if isinstance(part, BringIn))
    values = [f"{piece.value} at {_place(piece)}" for piece in scenario.pieces if piece.value is not None]
    values += [f"{come.value} for each that comes to {_place(come)}" for come in arrivals if come.value is not None]
    if values and side == "stealers":
        yield Item("Secret values of blips:", f"{'; '.join(values)}.")
        if any(value.startswith("0 ") for value in values):
            yield Prose("A 0 hides nothing, and is removed when it is shown.", note=True)


def _place(thing: Piece | BringIn) -> str:
    return place_of(thing.at) if thing.at and not thing.entry else f"entry point {thing.entry or '?'}"


def _extent(region: Region) -> str:
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*region.squares, strict=True))
    if 2 < len(set(region.squares)) == len(xs) * len(ys):
        return f"all squares from {xs[0]},{ys[0]} to {xs[-1]},{ys[-1]}"
    return "; ".join(map(place_of, region.squares))


class StealersSheets(Sheets[StealersScenario]):
    SQUARE_NAME = "square"
    TOKEN_SHARE = 0.77
    WHO_KEEPS_CARDS = "The Stealer player keeps the cards and the secret counters out of sight."

    def facts(self) -> Sequence[tuple[str, str]]:
        scenario, points = self.scenario, self.scenario.rules.command_points
        marines = sum(scenario.rules.side_of(piece.kind) == "marines" for piece in scenario.pieces)
        blips = scenario.blips.start + sum(piece.kind == BLIP for piece in scenario.pieces)
        return [
            (str(marines), "Marines"),
            (str(points.max) if points.min == points.max else f"{points.min}–{points.max}", "Command points"),
            (str(blips), "Blips at the start"),
            (str(scenario.blips.per_turn), "Blips each turn"),
            (str(len(scenario.entries)), "Entry points"),
            (str(last_turn(scenario)), "Turns"),
        ]

    def mission(self) -> Iterator[Block]:
        for side, colour in zip(self.game.sides, self.theme.sides, strict=False):
            yield Heading(side.title, colour)
            yield from _own_knowledge(self.scenario, side.id)
            yield from self._forces(side.id)
        yield Heading("Objectives")
        yield from self._objectives()
        if things := list(self._things()):
            yield Heading("Things on the board")
            yield from things
        if changes := self._changes():
            yield Heading("Changed rules")
            yield from changes
        yield from to_build(self.scenario, load_box(self.options.box_file), self.theme)

    def aid(self) -> Sequence[Band]:
        return aid_of(self.scenario)

    def tokens_of(self, scenario: StealersScenario) -> Iterator[Token]:
        return tokens_of(scenario, self.theme)

    def briefing(self, side: str) -> Sequence[Block]:
        return list(_own_knowledge(self.whole, side))

    def secret(self, trigger: Trigger) -> Secret:
        """With the regions and rules that it needs and the other pages leave out."""
        card, rules = super().secret(trigger), self.whole.rules
        outside = [*card.outside, *self._secret_regions([trigger.condition] if trigger.condition else [])]
        inside = [*card.inside, *self._secret_regions(trigger.effects)]
        if kinds := [kind for kind in references(trigger, "kind") if kind not in kinds_in_play(self.scenario)]:
            own = (kind for kind in dict.fromkeys(kinds) if kind in rules.kinds and not rules.is_blip(kind))
            inside += map(self._profile, own)
            printed = self._changes()
            inside += [item for item in changed_rules(rules.replace(kinds={})) if item not in printed]
        unknown = set(references(trigger, "object")) - {thing.id for thing in self.scenario.objects}
        objects, on_aid = (
            [thing for thing in self.whole.objects if thing.id in unknown],
            list(object_rules(self.scenario.objects)),
        )
        inside += [*map(self._object, objects), *(rule for rule in object_rules(objects) if rule not in on_aid)]
        return Secret(outside, inside)

    def _changes(self) -> list[Item]:
        """Less those to the usual kinds and weapons that take no part."""
        rules, kinds = self.scenario.rules, kinds_in_play(self.scenario) or list(self.scenario.rules.kinds)
        carried = weapons_carried(self.scenario, kinds)
        in_use = rules.replace(
            kinds={name: kind for name, kind in rules.kinds.items() if name in kinds or name not in KINDS},
            weapons={name: arms for name, arms in rules.weapons.items() if name in carried or name not in WEAPONS},
        )
        return list(changed_rules(in_use))

    def _object(self, thing: Object) -> Block:
        where = (
            "not on the board at first"
            if thing.at is None
            else f"{'held by the Marine ' * thing.carried}at {place_of(thing.at)}"
        )
        text = "; ".join([where, *object_traits(thing, hits_left(thing))])
        picture = partial(paint_object, thing=thing, theme=self.theme)
        return Unit(picture, f"{capital(thing.name or thing.id)}:", f"{text}.")

    def _things(self) -> Iterator[Block]:
        yield from map(self._object, self.scenario.objects)
        for number, (first, second) in enumerate(self.scenario.ladders, 1):
            ladder = partial(paint_ladder, number=number, theme=self.theme)
            yield Unit(ladder, f"Ladder {number}", f"joins {place_of(first)} and {place_of(second)}.")
        for at, ap, side in dict.fromkeys((each.at, each.ap, each.side) for each in self.scenario.consoles()):
            text = f"at {place_of(at or (0, 0))}: {ap} AP for the {side.capitalize()}."
            yield Unit(partial(paint_console, theme=self.theme), "Console", text)

    def _profile(self, name: str) -> Block:
        return Unit(partial(self._picture, name), f"{kind_title(name)}.", profile_of(self.whole, name))

    def _secret_regions(self, parts: Sequence[Model]) -> Iterator[Block]:
        named = {name for part in parts for name in references(part, "region")}
        on_map = {region.name for region in self.scenario.regions}
        for region in self.whole.regions:
            if region.name in named - on_map and region.squares:
                yield Item(f"“{region.name}”", f"is {_extent(region)}.")

    def bare(self, scenario: StealersScenario) -> StealersScenario:
        """Every door is an open frame, on which the counter of a closed one is laid, and of a lock."""
        rows = tuple(row.replace(CLOSED_DOOR, OPEN_DOOR) for row in scenario.rows)
        exits = tuple(way.replace(locked=False) for way in scenario.exits)
        return scenario.replace(rows=rows, locked_doors=(), exits=exits)

    def _picture(self, kind: str, painter: QPainter, box: QRectF, marking: Marking | None = None) -> None:
        paint_counter(painter, box, {"kind": kind}, self.theme, self.whole.rules, marking=marking)

    def _whereabouts(self, piece: Piece) -> str:
        if piece.at is not None:
            return "as on the map"
        if piece.entry or not piece.zone:
            return f"lurking at {piece.entry or '?'}"
        how = {"marines": "", "stealers": " by the Stealer player", "random": " at random"}[piece.deployed_by]
        return f"deployed in “{piece.zone}”{how}"

    def _arms(self, piece: Piece) -> str:
        rules = self.scenario.rules
        counter, arms = counter_of(piece, rules), []
        if rules.weapon_of(piece.kind):
            kind = rules.kinds[piece.kind]
            arms += [] if kind.weapon == piece.kind else [str(kind.weapon)]
            arms += [counted(counter["ammo"], "shot")] if "ammo" in counter else []
            arms += [f"a stowed {kind.second_weapon}"] if kind.second_weapon else []
        arms += [f"{counter['psi']} psi"] if "psi" in counter else []
        return f"with {' and '.join(arms)}, " if arms else ""

    def _forces(self, side: str) -> Iterator[Block]:
        """Those in no squad come first, so that none seems to belong to the squad above him."""
        own = [
            piece for piece in self.scenario.pieces if (self.scenario.rules.side_of(piece.kind) or "marines") == side
        ]
        yield from self._units([piece for piece in own if self.scenario.marking_of(piece.squad) is None])
        for squad in self.scenario.squads:
            if members := [piece for piece in own if piece.squad == squad.name]:
                badge = partial(paint_marking, marking=squad.marking, theme=self.theme)
                yield Unit(badge, f"{squad_title(squad.name)},", f"marked with a {squad.marking}:")
                yield from self._units(members, squad.marking)
        if side == "stealers":
            yield from self._blips()
            return
        for zone in self.scenario.zones:
            if zone.per_section:
                yield Item(f"In “{zone.name}”,", f"at most {counted(zone.per_section, 'Marine')} to a section.")

    def _units(self, among: Sequence[Piece], marking: Marking | None = None) -> Iterator[Block]:
        groups: dict[tuple[str, str], list[Piece]] = {}
        for piece in among:
            groups.setdefault((piece.kind, self._arms(piece) + self._whereabouts(piece)), []).append(piece)
        for (kind, words), pieces in groups.items():
            names = ", ".join(piece.name for piece in pieces if piece.name)
            text = f"({names}) {words}." if names else f"{words}."
            picture = partial(self._picture, kind, marking=marking)
            yield Unit(picture, f"{len(pieces)} {kind_noun(kind, len(pieces) > 1)}", text)

    def _blips(self) -> Iterator[Block]:
        blips = self.scenario.blips
        coming = f"{blips.per_turn} each turn" if blips.per_turn else "none each turn"
        coming += "" if blips.total is None else f", until {blips.total} have come"
        start = f"{blips.start} at the start, then " if blips.start else ""
        bag = ", ".join(
            f"{count} of value {value}" if value else counted(count, "decoy")
            for value, count in sorted(blips.bag.items())
            if count
        )
        drawn = "Put each back after use." if blips.put_back else "A used blip is not put back."
        hidden = "" if blips.become == "stealer" else f" Blips hide {kind_noun(blips.become, True)}."
        text = f"{start}{coming}. The bag holds {bag or 'nothing'}. {drawn}{hidden}"
        yield Unit(partial(self._picture, BLIP), "Blips:", text)
        if ambush := self.scenario.ambush:
            text = f"one after each Stealers’ phase, up to {ambush.most} at once. One in {ambush.one_in} is real."
            yield Unit(partial(self._picture, AMBUSH), "Ambush counters:", text)
        if shut := [entry.id for entry in self.scenario.entries if entry.shut]:
            yield Item("Shut at the start:", f"entry point{'s' * (len(shut) > 1)} {', '.join(shut)}.")

    def _objectives(self) -> Iterator[Block]:
        scenario, colours = self.scenario, self.theme.sides
        yield from self.objectives(["no Marine is left on the board"])
        locked = [f"the exit at {place_of(way.at)}" for way in scenario.exits if way.locked]
        if locked := [*locked, *(f"the door at {place_of(door)}" for door in scenario.locked_doors)]:
            yield Item("Locked at the start:", f"{', '.join(locked)}.")
        if deadline_of(scenario) is not None:
            return
        winner = ("marines", "stealers", "draw").index(scenario.at_turn_limit)
        result = (*(side.wins for side in self.game.sides), "the game is a draw")[winner]
        yield Item("Out of time.", f"If turn {scenario.turn_limit} ends undecided, {result}.", colours[winner])

    def paint_map(self, painter: QPainter, target: QRectF) -> None:
        """With the columns and rows numbered, since objectives name squares."""
        inner = target.adjusted(RULER, RULER, -RULER / 2, 0)
        self.renderer.paint_fitted(painter, inner)
        to_page = self.renderer.fitting(inner)
        paint_rulers(painter, self.renderer, to_page, to_page.mapRect(self.renderer.bounds()))


PART = StealersSheets
