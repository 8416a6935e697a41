"""The compiled part of the core. Nothing here imports pydantic."""
