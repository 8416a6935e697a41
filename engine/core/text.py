"""Small helpers for building sentences."""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
