import hashlib


def secret_digest(secret: str) -> str:
    """All that is stored of a token or an invitation."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def digest_of(text: str) -> str:
    """Stands for a text in a look-up. These are stored, so it must never change."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()
