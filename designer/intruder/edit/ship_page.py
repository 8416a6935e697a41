"""The inspector's page for the whole ship: the pool, the powers and the secret person."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from designer.base.forms.controls import action, note, switch
from designer.base.widgets import ElidedLabel, button, column, framed, icon_button, label, plain_tip, row
from designer.canvas.inspector import page
from designer.intruder.draw import names
from designer.intruder.edit.kind_fields import Ticks
from designer.intruder.edit.pages import LONGEST_ID, Panel, fields_of, house_heading
from engine.intruder.edits import pieces, story
from engine.intruder.edits.repairs import mended
from engine.intruder.scenario import kinds, wording
from engine.intruder.scenario.model import MAX_PIECES, Scenario
from engine.intruder.scenario.terms import CounterKind

_POOL: dict[CounterKind, str] = {"intruder": "Intruders", "animal": "Animals", "dummy": "Dummies"}
_MENDING = (
    "This file has parts that the map cannot show. Mending numbers doubled ids, moves pieces that are in no room "
    "to the first, and removes links and exits that lead nowhere."
)


def ship_page(panel: Panel) -> QWidget:
    scenario, lines = panel.editor.scenario, column()
    if mended(scenario) != scenario:
        mend = button("Mend", partial(panel.apply, "Mend the ship", mended), "mdi6.auto-fix")
        lines.addWidget(framed(column(label(_MENDING, "warning", wrap=True), mend, margin=8), "card"))
    links = Counter({"door": 0, "duct": 0})
    links.update(link.kind for link in scenario.links)
    counts = (
        names.counted(len(scenario.rooms), "room"),
        *(names.counted(number, kind) for kind, number in links.items()),
        f"{len(scenario.crew)} crew",
        names.counted(len(scenario.items), "item"),
        names.counted(len(scenario.counters), "counter"),
    )
    dealing = note()
    panel.keep_current(lambda: dealing.setText(_dealing(panel.editor.scenario)))
    summary = label(", ".join(counts) + ".", wrap=True)
    powers = note("Its unknown powers are drawn from the deck. It has the known ones from the start.")
    pool = label("Pool of counters", "heading"), _pool(panel), dealing
    own = action("Powers of your own…", partial(panel.editor.page_asked.emit, "rules.powers"), "mdi6.plus")
    lines.addWidget(
        page("The ship", summary, *pool, _powers(panel), powers, own, _named_animals(panel), _secret_person(panel))
    )
    return framed(lines)


def _number_box(panel: Panel, name: str, step: str, number: int, most: int, edit: partial[Scenario]) -> QWidget:
    box = panel.number_box(number, 0, most, panel.typed(step, lambda scenario, typed: edit(scenario, number=typed)))
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    return box


def _pool(panel: Panel) -> QGridLayout:
    grid, pool = QGridLayout(), dict(panel.editor.scenario.pool)
    grid.setVerticalSpacing(2)
    for index, (kind, title) in enumerate(_POOL.items()):
        grid.addWidget(label(title), 0, index)
        edit = partial(pieces.set_pool, kind=kind)
        grid.addWidget(_number_box(panel, title, "Change the pool", pool[kind], MAX_PIECES, edit), 1, index)
    return grid


def _dealing(scenario: Scenario) -> str:
    pool, dealt = scenario.pool, sum(counter.kind is None for counter in scenario.counters)
    left = scenario.pool_size() - dealt
    if left >= 0 and dealt >= pool.intruder + len(scenario.named_animals):
        return f"{dealt} dealt face down, with every Intruder among them; {left} left in the not-used box."
    return (
        f"The map has {names.counted(dealt, 'hidden counter')}. "
        "It needs one for each Intruder and named animal here, and no more than the pool holds."
    )


def _powers(panel: Panel) -> QGridLayout:
    def set_known(power: str, is_known: bool) -> None:
        panel.apply(step, partial(pieces.set_power, deck="known_powers", power=power, number=int(is_known)))

    scenario, table, step = panel.editor.scenario, QGridLayout(), "Change the powers"
    table.setVerticalSpacing(2)
    table.setColumnStretch(0, 1)
    for index, heading in enumerate(
        (label("Powers", "heading"), label("In the deck", "muted"), label("Known", "muted"))
    ):
        table.addWidget(heading, 0, index)
    for line, power in enumerate((*scenario.rules.powers, kinds.BLANK), 1):
        title, edit = wording.power_title(scenario.rules, power), partial(pieces.set_power, deck="powers", power=power)
        table.addWidget(name := ElidedLabel(title), line, 0)
        table.addWidget(
            _number_box(panel, f"{title} in the deck", step, scenario.powers.count(power), 100, edit), line, 1
        )
        if power != kinds.BLANK:
            name.setToolTip(plain_tip(f"{title}: {names.power_use(scenario.rules, power)}"))
            known = switch("", partial(set_known, power), on=power in scenario.known_powers)
            known.setAccessibleName(f"{title} known")
            table.addWidget(known, line, 2, Qt.AlignmentFlag.AlignCenter)
    return table


def _named_animals(panel: Panel) -> QLayout:
    lines = column(house_heading("Named animals", "I31"), spacing=4)

    def line(index: int, name: str) -> QLayout:
        commit: Callable[[str], str] = panel.typed(
            "Name the animal", lambda scenario, new: story.rename_animal(scenario, index, new)
        )
        remove = partial(panel.apply, "Remove the animal", partial(story.remove_animal, index=index))
        box = panel.text_box("Animal’s name", name, LONGEST_ID, commit, live=False)
        return row(box, icon_button("mdi6.close", "Remove", remove))

    for index, name in enumerate(panel.editor.scenario.named_animals):
        lines.addLayout(line(index, name))
    lines.addWidget(
        action("Add a named animal", partial(panel.apply, "Add a named animal", story.add_animal), "mdi6.cat")
    )
    lines.addWidget(note("Each is always dealt, to a random hidden counter. Objectives can ask whether it is rescued."))
    return lines


def _secret_person(panel: Panel) -> QLayout:
    scenario, step = panel.editor.scenario, "Change the secret person"
    secret = scenario.secret_person

    def draw(is_drawn: bool) -> None:
        panel.apply(step, partial(story.set_secret_person, is_drawn=is_drawn))

    def draw_among(people: tuple[str, ...]) -> None:
        panel.apply(step, partial(story.change_secret_person, among=people))

    lines = column(house_heading("Secret person", "I32"), spacing=4)
    lines.addWidget(switch("One of the crew is secretly drawn", draw, on=secret is not None))
    if secret:
        commit = panel.typed(step, lambda scenario, name: story.change_secret_person(scenario, name=name))
        lines.addLayout(fields_of({"Called": panel.text_box("Called", secret.name, LONGEST_ID, commit)}))
        people = {one.id: wording.person_title(scenario.rules, one) for one in scenario.crew}
        lines.addWidget(label("Drawn among (with none, all)"))
        lines.addWidget(Ticks(draw_among, 2).offer(people, secret.among))
    lines.addWidget(note("For a traitor. What he does is up to your objectives, which can name him like any person."))
    return lines
