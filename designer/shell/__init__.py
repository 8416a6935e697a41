"""The window, its documents, commands and themes."""
