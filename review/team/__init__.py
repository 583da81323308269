"""Whose work is whose, and telling them."""
