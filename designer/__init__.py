"""The Deckplan window and command line."""
