"""What yEd and yEd Live draw for a node or an edge. Each has its own XML for it inside the `data` elements."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import islice

from engine.formats.xml_text import Element, local_name

_REFERENCE = re.compile(r"\{\w+:GraphMLReference (\S+)\}")
_MOST_PARTS = 500  # of one node's or edge's drawing
_INLINE_TAGS = {"a", "b", "big", "em", "font", "i", "small", "span", "strong", "sub", "sup", "u"}


class _HtmlText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.text += "" if tag in _INLINE_TAGS else " "

    def handle_data(self, data: str) -> None:
        self.text += "" if self.cdata_elem in ("style", "script") else data


def plain_text(label: str, *, is_markup: bool = False) -> str:
    """On one line. yEd draws a label that starts with `<html>` as HTML, and any other as it is."""
    if is_markup or label.lstrip().lower().startswith("<html"):
        parser = _HtmlText()
        parser.feed(label.replace("<![", "&lt;!["))  # the parser raises at a marked section that it does not know
        parser.close()
        label = parser.text
    return " ".join(label.split())


class Drawings:
    """yEd Live writes a style or text that is used twice only once, and refers to it by a key."""

    def __init__(self, root: Element) -> None:
        shared = (part for holder in root.iter("{*}SharedData") for part in holder)
        self._shared = {key: part for part in shared for name, key in part.items() if name.endswith("}Key")}

    def _parts(self, *holders: Element) -> list[Element]:
        """All that they hold or refer to."""

        def walk() -> Iterator[Element]:
            queue = list(holders)
            for holder in queue:
                for part in holder.iter("{*}*"):
                    yield part
                    keys = [*_REFERENCE.findall(" ".join(part.values())), part.get("ResourceKey", "")]
                    queue += [self._shared[key] for key in keys if key in self._shared]

        return list(islice(walk(), _MOST_PARTS))

    def _named(self, owner: Element, *names: str) -> list[Element]:
        return [part for part in self._parts(*owner.findall("{*}data")) if local_name(part) in names]

    def _text(self, label: Element) -> str:
        if local_name(label) != "Label":
            text = (label.text or "") + "".join(child.tail or "" for child in label)
            return "" if label.get("visible") == "false" else plain_text(text)
        holder = label.find("{*}Label.Text")
        text = label.get("Text", "") if holder is None else "".join(holder.itertext())
        if (reference := _REFERENCE.fullmatch(text)) and reference[1] in self._shared:
            text = self._shared[reference[1]].text or ""
        is_markup = any(local_name(part) in ("MarkupLabelStyle", "HtmlLabelStyle") for part in self._parts(label))
        return plain_text(text.removeprefix("{}"), is_markup=is_markup)  # {} escapes a text that starts with a brace

    def labels(self, owner: Element) -> list[str]:
        texts = map(self._text, self._named(owner, "NodeLabel", "EdgeLabel", "Label"))
        return list(dict.fromkeys(filter(None, texts)))

    def box(self, node: Element) -> dict[str, str]:
        """Its `x`, `y`, `width` and `height`, as far as they are given."""
        boxes = self._named(node, "Geometry") or [
            part
            for data in node.findall("{*}data")
            for child in data
            if local_name(child) in ("RectD", "GraphMLReference")
            for part in self._parts(child)[:2]
            if local_name(part) == "RectD"
        ]
        return {name.lower(): value for name, value in boxes[0].items()} if boxes else {}

    def is_dashed(self, edge: Element) -> bool | None:
        """None for an edge that is not drawn."""
        parts = self._parts(*edge.findall("{*}data"))
        if line := [part for part in parts if local_name(part) == "LineStyle"]:
            return line[0].get("type", "line") != "line"
        if not any(local_name(part).endswith("EdgeStyle") for part in parts):
            return None
        styles = [part.get("dashStyle") or part.get("DashStyle") for part in parts]
        styles += [part.get("dashes") for part in parts if local_name(part) == "DashStyle"]
        return any(style and "solid" not in style.lower() for style in styles)
