"""Writes the JSON Schemas in resources/schemas from the models: `uv run python -m tests.scripts.schemas`."""

import json

from designer.assets import RESOURCES
from engine.games import all_games


def schemas():
    found = {}
    for game in all_games():
        schema = game.scenario_type.model_json_schema()
        schema["properties"]["$schema"] = {"type": "string"}
        schema["required"] = ["format", "game", *schema.get("required", [])]
        head = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
        text = json.dumps(head | schema | {"title": f"Deckplan {game.title} scenario"}, indent=1, ensure_ascii=False)
        found[RESOURCES / "schemas" / f"{game.id}.schema.json"] = text + "\n"
    return found


if __name__ == "__main__":
    for path, text in schemas().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
