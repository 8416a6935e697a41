"""What palettes, lists and menus offer: each choice's title, picture and use. The designer's own are among them."""

from designer.canvas.palette import Swatch
from designer.intruder.draw import names
from designer.intruder.draw.art import Look, icon_of, item_look, role_look
from designer.intruder.edit.map_editor import MapEditor
from engine.intruder.scenario import wording


def room_kinds(editor: MapEditor) -> dict[str, Swatch]:
    return {
        kind: Swatch(title, icon_of(kind, editor.theme), names.ROOM_USES[kind])
        for kind, title in names.ROOM_KINDS.items()
    }


def counters(editor: MapEditor) -> dict[str, Swatch]:
    return {
        kind: Swatch(title, icon_of(Look("counter", kind, bool(kind)), editor.theme), names.COUNTER_USES[kind])
        for kind, title in names.COUNTERS.items()
    }


def roles(editor: MapEditor) -> dict[str, Swatch]:
    rules = editor.scenario.rules
    return {
        role: Swatch(
            wording.role_title(rules, role), icon_of(role_look(rules, role), editor.theme), names.role_use(rules, role)
        )
        for role in rules.roles
    }


def items(editor: MapEditor) -> dict[str, Swatch]:
    rules = editor.scenario.rules
    return {
        item: Swatch(
            wording.item_title(rules, item), icon_of(item_look(rules, item), editor.theme), names.item_use(rules, item)
        )
        for item in rules.items
    }
