"""Finds one person throughout a module, and removes them. docs/privacy.md says what that cannot reach."""
