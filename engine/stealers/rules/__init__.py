"""The rules S1 to S31, a file to a topic. They are compiled, so nothing here imports pydantic."""
