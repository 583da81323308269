import hashlib


def digest_of(text: str) -> str:
    """Stands for a text in a look-up. These are stored, so it must never change."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()
