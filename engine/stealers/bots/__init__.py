"""The bots of both sides. They are compiled, so nothing here imports pydantic."""
