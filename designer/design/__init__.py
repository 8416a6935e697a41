"""Design mode: the map editor and the pages for a scenario's story, objectives and rules."""
