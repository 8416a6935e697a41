"""A scenario's rules as a sheet quotes them: each value with a mark for where it comes from, and what was changed."""

from collections.abc import Iterator, Sequence
from typing import Any

from designer.printing.blocks import Changed, Item, Prose, Table
from engine.core.fields import title_of
from engine.core.model import Model, Scenario
from engine.core.paths import look_up, source_at
from engine.core.text import capital

_MARKS = {
    "house": ("†", "Deckplan’s own ruling"),
    "reported": ("‡", "from accounts of play"),
    "port": ("‡", "from a computer version"),
}
_CHANGED = ("*", "set by this scenario")


def value_text(value: Any, empty: str = "none") -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return empty if value is None else "–" if value == "-" else str(value)


def _inside(holder: Any, key: str) -> Any:
    return dict(holder).get(key)


class RuleValues:
    """Paths start at the scenario's `rules`. It remembers the marks that it has given, for `key`."""

    def __init__(self, scenario: Scenario, rules: Model) -> None:
        self._scenario, self._rules, self._usual = scenario, rules, type(rules)()
        self._marks: dict[str, set[str]] = {}

    def mark(self, source: str) -> str:
        mark, meaning = _CHANGED if source == "changed" else _MARKS.get(source, ("", ""))
        self._marks.setdefault(mark, set()).add(meaning)
        return mark

    def at(self, *keys: str, empty: str = "none") -> str:
        """The value under these keys, as text with its mark."""
        value: Any = self._rules
        usual: Any = self._usual
        is_new = False
        for key in keys:
            is_new = is_new or usual is None
            value, usual = _inside(value, key), None if is_new else _inside(usual, key)
        if is_new or value != usual:
            return Changed(value_text(value, empty) + self.mark("changed"))
        source = source_at(self._scenario, ".".join(("rules", *keys)))
        return value_text(value, empty) + self.mark(source[1] if source else "")

    def __getitem__(self, path: str) -> str:
        return self.at(*path.split("."))

    def table(self, name: str, corner: str, rows: Sequence[str], columns: dict[str, str], empty: str = "–") -> Table:
        """Some rows of a table of the rules. `columns` gives each field its heading."""
        cells = [[capital(row), *(self.at(name, row, field, empty=empty) for field in columns)] for row in rows]
        return Table([corner, *columns.values()], cells)

    def listing(self, name: str, header: tuple[str, str], only: Sequence[str] = ()) -> Table:
        """Each field of a group of rules, or `only` these, under its own title."""
        model = type(look_up(self._rules, name)[0])
        return Table(header, [[title_of(model, field), self.at(name, field)] for field in only or model.model_fields])

    def key(self, unmarked: str) -> Prose:
        """What the marks given so far mean."""
        meanings = [f"{mark} {' or '.join(sorted(uses))}" for mark, uses in sorted(self._marks.items()) if mark]
        return Prose(" · ".join([*meanings, unmarked]), note=True)


class UnmarkedValues(RuleValues):
    """For where there is no room for the key."""

    def mark(self, source: str) -> str:
        return ""


def _differences(value: Model, usual: Model, *, new: bool = False) -> list[str]:
    model = type(value)
    return [
        f"{title_of(model, name)}: {value_text(held)}" + ("" if new else f" (normally {value_text(was)})")
        for name, held in value
        if not isinstance(held, Model | dict) and held != (was := dict(usual)[name])
    ]


def changed_rules(rules: Model) -> Iterator[Item]:
    """One point for each group of rules, or row of a table, that differs from the usual."""
    usual = type(rules)()
    for name, held in rules:
        title, was = title_of(type(rules), name), dict(usual)[name]
        if isinstance(held, Model):
            if differences := _differences(held, was):
                yield Item(f"{title} –", "; ".join(differences) + ".")
        elif isinstance(held, dict):
            for key, row in held.items():
                if key not in was:
                    differences = _differences(row, type(row)(), new=True) or ["Nothing special"]
                    yield Item(f"{title}, {key} (new) –", "; ".join(differences) + ".")
                elif differences := _differences(row, was[key]):
                    yield Item(f"{title}, {key} –", "; ".join(differences) + ".")
        elif held != was:
            yield Item(f"{title}:", f"{value_text(held)} (normally {value_text(was)}).")
