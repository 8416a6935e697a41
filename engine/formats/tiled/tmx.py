"""Tiled's XML (.tmx, .tsx) to and from the shape of its JSON."""

from typing import Any

from lxml import etree
from lxml.etree import SubElement

from engine.core.errors import DataError
from engine.formats.tiled.model import MAX_GROUP_DEPTH
from engine.formats.xml_text import Element

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
# What JSON holds and XML has no attribute for.
_JSON_ONLY = {"map": {"type"}, "layer": {"type", "x", "y"}, "objectgroup": {"type", "x", "y"}}


def data_of(element: Element, depth: int = 0) -> dict[str, object]:
    """Numbers stay text."""
    if depth > MAX_GROUP_DEPTH + 2:
        raise DataError("layers", f"groups are nested more than {MAX_GROUP_DEPTH} deep")
    data: dict[str, object] = dict(element.attrib)
    if element.tag in _LAYER_TYPES:
        data["type"] = _LAYER_TYPES[str(element.tag)]
    lists: dict[str, list[object]] = {"layers": []}
    for child in element:
        if child.tag in _LAYER_TYPES or child.tag in _LISTS:
            lists.setdefault(_LISTS.get(str(child.tag), "layers"), []).append(data_of(child, depth + 1))
        elif child.tag == "properties":
            data["properties"] = {it.get("name", ""): it.get("value", it.text or "") for it in child}
        elif child.tag == "data":
            chunks = [dict(chunk.attrib) | {"data": _tiles_in(chunk)} for chunk in child.findall("chunk")]
            data |= dict(child.attrib) | {"chunks": chunks, "data": _tiles_in(child)}
        elif child.tag == "text":
            data["text"] = dict(child.attrib) | {"text": child.text or ""}
        elif child.tag == "image":
            data |= {f"image{side}": child.get(side, 0) for side in ("width", "height")}
        elif child.tag == "tileoffset":
            data["tileoffset"] = dict(child.attrib)
        elif child.tag in ("polygon", "polyline"):
            points = (point.partition(",") for point in child.get("points", "").split())
            data[str(child.tag)] = [{"x": x, "y": y} for x, _, y in points]
        elif child.tag in ("point", "ellipse", "capsule"):
            data[str(child.tag)] = True
    if element.tag == "template":
        return {key.removesuffix("s"): items[0] for key, items in lists.items() if items}
    return data | lists


def _tiles_in(holder: Element) -> str | list[str] | None:
    """None where there is nothing, as in an empty layer of an infinite map."""
    return [tile.get("gid", "0") for tile in holder.findall("tile")] or (holder.text or "").strip() or None


def tmx_of(tiled_map: dict[str, Any]) -> bytes:
    """For the maps that Deckplan writes, which use only a part of the format."""
    root = _element("map", tiled_map)
    etree.indent(root, " ")
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root, encoding="UTF-8") + b"\n"


def _attribute(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def _element(tag: str, data: dict[str, Any]) -> Element:
    element = etree.Element(tag)
    for key, value in data.items():
        if key == "properties":
            holder = SubElement(element, key)
            for entry in value:
                text = str(entry["value"])
                SubElement(holder, "property", entry | {"value": text.lower() if entry["type"] == "bool" else text})
        elif key == "layers":
            element.extend(_element("layer" if "data" in layer else "objectgroup", layer) for layer in value)
        elif key in _LISTS.values():
            element.extend(_element(key.removesuffix("s"), item) for item in value)
        elif key == "data":
            rows = (value[start : start + data["width"]] for start in range(0, len(value), data["width"]))
            SubElement(element, key, encoding="csv").text = (
                "\n" + ",\n".join(",".join(map(str, r)) for r in rows) + "\n"
            )
        elif key == "image":
            SubElement(element, key, source=value, width=str(data["imagewidth"]), height=str(data["imageheight"]))
        elif key == "text":
            style = {name: _attribute(setting) for name, setting in value.items() if name != "text"}
            SubElement(element, key, style).text = value["text"]
        elif key == "point":
            SubElement(element, key)
        elif key not in ("imagewidth", "imageheight", *_JSON_ONLY.get(tag, ())):
            element.set(key, _attribute(value))
    return element
