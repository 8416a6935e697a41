"""The window calls a room what the map calls it."""

from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QListWidget, QWidget

from engine.core.references import renamed
from engine.intruder.game import GAME
from engine.intruder.scenario.model import Link
from engine.intruder.scenario.objectives import BringCounter, BringItem, CrewIn, InSight, ItemIn, Not, Trigger, Win
from tests.engine.intruder.small_ship import SHIP
from tests.journeys.shipyard import opened

TRIGGERS = (
    Trigger(name="there", condition=CrewIn(room="lab", n=2), effects=(Win(),)),
    Trigger(name="seen", condition=Not(of=InSight(room="hall")), effects=(BringCounter(room="lab"),), turn=9),
    Trigger(name="found", condition=ItemIn(room="bridge"), effects=(BringItem(room="hall"),), once=True),
)


def with_odd_ids(ship):
    for number, room in enumerate(ship.rooms):
        ship = renamed(ship, "room", room.id, f"zz-{number}")
    return ship.replace(rooms=tuple(room.replace(id=f"zz-{number}") for number, room in enumerate(ship.rooms)))


ODD = with_odd_ids(SHIP.replace(objectives=TRIGGERS))


def words_in(window):
    QApplication.processEvents()
    for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
        yield widget.toolTip()
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QListWidget):
            yield from (widget.item(row).text() for row in range(widget.count()))


def test_no_list_sentence_or_tooltip_shows_an_id(user):
    opened(user, ODD).click("zz-1")
    words = list(words_in(user.window))
    user.keys("Ctrl+3")
    for index in range(len(TRIGGERS)):
        user.mode.pages["objectives"].unfold(f"objectives.{index}")
        words += words_in(user.window)
    user.keys("F5")
    words += [*words_in(user.window), *(user.view.tip_at(user.pixel(room.id).toPointF()) for room in ODD.rooms)]
    assert [text for text in words if "zz-" in text] == []
    assert any("at least two of the crew are in the Lab" in text for text in words)


def test_a_room_is_chosen_by_its_name_and_stored_by_its_id(user):
    twins = ODD.replace(rooms=(*ODD.rooms[:2], ODD.rooms[2].replace(name="Bridge")))
    opened(user, twins).keys("Ctrl+3")
    page = user.mode.pages["objectives"]
    page.unfold("objectives.0")
    rooms = page.cards[0].form.field("condition").inner.fields["room"].combo
    user.choose(rooms, "Great Hall")
    assert user.scenario.objectives[0].condition.room == "zz-1"
    user.choose(rooms, "Bridge (zz-2)")
    assert user.scenario.objectives[0].condition.room == "zz-2"


def test_problems_and_endings_name_rooms():
    links = (*ODD.links, ODD.links[0], Link(between=("zz-2", "zz-2")))
    broken = ODD.replace(links=links, rooms=(ODD.rooms[0].replace(exits=("zz-2",) * 6), *ODD.rooms[1:]))
    messages = " ".join(problem.message for problem in GAME.check(broken))
    assert "zz-" not in messages
    assert all(words in messages for words in ("joins Lab to itself", "joins Bridge and Great Hall", "leads to “Lab”"))
    assert GAME.reason_text(ODD, "there") == "At least two of the crew are in the Lab."
