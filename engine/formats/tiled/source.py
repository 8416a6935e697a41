"""A map's file, with the tilesets and templates that it points to."""

from pathlib import Path
from typing import TypeVar

from engine.core.data import shown
from engine.core.errors import DataError, FileError
from engine.formats.files import os_cause, read_bytes
from engine.formats.foreign import Warnings
from engine.formats.json_text import parse_json
from engine.formats.tiled.cells import refuse_huge
from engine.formats.tiled.model import Lenient, Map, MapObject, Template, TileArt, Tileset, art_of, leaves, validated
from engine.formats.tiled.tmx import data_of
from engine.formats.xml_text import parse_xml, starts_with

L = TypeVar("L", bound=Lenient)

_OUTLINES = {"point": False, "ellipse": False, "capsule": False, "polygon": [], "polyline": [], "text": None}


def parsed(path: Path) -> object:
    content = read_bytes(path)
    return data_of(parse_xml(content, path)) if starts_with(content, b"<") else parse_json(content, path)


def _over_template(instance: MapObject, template: MapObject) -> MapObject:
    """What the instance writes overrides the template, but for an empty name, class or size."""
    own = {key: value for key, value in instance if key in instance.model_fields_set}
    if not (instance.width and instance.height):
        own |= {"width": template.width, "height": template.height}
    if own.keys() & _OUTLINES:
        own = _OUTLINES | own
    merged = {
        "x": instance.x,
        "y": instance.y,
        "name": instance.name or template.name,
        "class_name": instance.role or template.role,
        "properties": template.properties | instance.properties,
    }
    return template.model_copy(update=own | merged)


class MapSource:
    """`folder` is where the map lies. A tileset or template that cannot be read earns a warning. Raises DataError."""

    def __init__(self, data: object, folder: Path) -> None:
        self.warnings = Warnings()
        self.map = validated(Map, data, self.warnings)
        if (orientation := self.map.orientation).lower() != "orthogonal":
            name = {"staggered": "staggered isometric"}.get(orientation, orientation[:40])
            raise DataError("orientation", f"this map is {name}, and a Stealers board needs an orthogonal one")
        self.layers = list(leaves(self.map.layers))
        refuse_huge(self.layers)
        self._folder = folder
        self._tilesets: dict[Path, Tileset | None] = {}
        self._templates: dict[Path, Template | None] = {}
        self.tilesets = [self._whole(tileset, folder) for tileset in self.map.tilesets]

    def _linked(self, model: type[L], path: Path, loaded: dict[Path, L | None], failure_means: str) -> L | None:
        if path not in loaded:
            loaded[path] = None
            try:
                # Merely looking at a network path would make Windows sign in to that host.
                is_foreign_host = path.anchor.startswith(("//", "\\\\")) and path.anchor != self._folder.anchor
                if is_foreign_host or not path.is_file():
                    raise DataError("", "there is no such file here")
                loaded[path] = validated(model, parsed(path), self.warnings)
            except (DataError, FileError, OSError) as failure:
                cause = os_cause(failure) if isinstance(failure, OSError) else failure.cause
                name = path.relative_to(self._folder) if path.is_relative_to(self._folder) else path
                what = f"the {model.__name__.lower()} {shown(name.as_posix())}"
                self.warnings.add(f"{what} was not read ({cause}), so {failure_means}")
        return loaded[path]

    def _whole(self, tileset: Tileset, folder: Path) -> Tileset:
        if not tileset.source:
            return tileset
        path = folder / tileset.source.replace("\\", "/")
        external = self._linked(Tileset, path, self._tilesets, "its tiles are plain floor")
        return external.model_copy(update={"firstgid": tileset.firstgid}) if external else tileset

    def resolved(self, shape: MapObject) -> tuple[MapObject, TileArt | None] | None:
        """An object with what its template gives it, and its tile. None if the template cannot be read."""
        tilesets = self.tilesets
        if shape.template:
            path = self._folder / shape.template.replace("\\", "/")
            template = self._linked(Template, path, self._templates, "its objects are left out")
            if template is None:
                return None
            if not shape.gid and template.tileset:
                tilesets = [self._whole(template.tileset, path.parent)]
            shape = _over_template(shape, template.object)
        return shape, art_of(shape.gid, tilesets) if shape.gid else None
