"""Warns of characters that cannot be printed here."""

import unicodedata

from designer.printing.text import missing_characters
from engine.core.model import Scenario
from engine.formats.native.scenario_file import scenario_text

_MOST_NAMED = 30


def font_warning(scenario: Scenario) -> str:
    """Names the scenario's characters that no installed font has. Empty if there are none."""
    missing = missing_characters(scenario_text(scenario))
    named = [f"{c} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed').lower()})" for c in missing[:_MOST_NAMED]]
    more = f", nor {' '.join(missing[_MOST_NAMED:])}" if missing[_MOST_NAMED:] else ""
    return f"no installed font has these characters, which print as boxes: {', '.join(named)}{more}" if named else ""
