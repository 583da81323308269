"""Teaches the name model what is personal in working text. docs/privacy.md says on what."""
