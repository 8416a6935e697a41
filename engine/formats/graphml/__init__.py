"""GraphML, both ways."""
