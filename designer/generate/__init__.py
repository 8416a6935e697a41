"""Generate: new scenarios from a few choices, balanced by the bots."""
