"""Writes the JSON Schemas in resources/schemas from the models: `uv run python -m tools.schemas`."""

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import JsonSchemaValue as Schema

from designer.base.assets import RESOURCES
from engine.core.game import Game
from engine.core.model import READABLE_FORMATS
from engine.core.recording import Recording
from engine.formats.pack.model import Manifest
from engine.games import all_games


def _scenario(game: Game[Any]) -> Schema:
    schema: Schema = game.scenario_type.model_json_schema()
    return schema | {"required": ["format", "game", *schema.get("required", [])]}


def _recording() -> Schema:
    schema = Recording.model_json_schema()
    del schema["$defs"]["Scenario"]
    schema["properties"]["scenario"] = {"oneOf": [{"$ref": f"{game.id}.schema.json"} for game in all_games()]}
    return schema | {"required": ["format", *schema["required"]]}


def _preset() -> Schema:
    def of(game: Game[Any]) -> Schema:
        rules = {"$ref": f"{game.id}.schema.json#/properties/rules"}
        return {"properties": {"game": {"const": game.id}, "rules": rules}}

    return {
        "type": "object",
        "properties": {"format": READABLE_FORMATS, "name": {"type": "string"}},
        "required": ["format", "game"],
        "oneOf": [of(game) for game in all_games()],
    }


def schemas() -> dict[Path, Schema]:
    found = {game.id: (f"{game.title} scenario", _scenario(game)) for game in all_games()}
    found["recording"] = "recording", _recording()
    found["preset"] = "preset of house rules", _preset()
    found["manifest"] = "pack manifest", Manifest.model_json_schema()
    for _, schema in found.values():
        schema["properties"]["$schema"] = {"type": "string"}
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        RESOURCES / "schemas" / f"{name}.schema.json": head | schema | {"title": f"Deckplan {title}"}
        for name, (title, schema) in found.items()
    }


if __name__ == "__main__":
    for path, schema in schemas().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(schema, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
