"""CAVE-Q: questions about a module's facts, as patterns. docs/queries.md describes it."""
