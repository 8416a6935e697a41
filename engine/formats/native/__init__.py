"""Deckplan's own files: scenarios, recordings and presets."""
