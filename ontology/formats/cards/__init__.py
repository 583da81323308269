"""Folders of Markdown cards. docs/formats.md describes them."""
