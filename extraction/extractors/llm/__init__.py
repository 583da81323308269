"""Extracts with a language model. It is given no tools, and its answer has no place for a status or a locator."""
