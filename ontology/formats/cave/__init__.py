"""The CAVE line language. docs/formats.md describes it."""
