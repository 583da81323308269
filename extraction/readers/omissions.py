"""Counts what a reader leaves out, so that the run's page can say so."""

from collections import Counter

STRUCK = ("as struck out", "passage")
DELETED = ("as deleted in tracked changes", "passage")
NOTICES = ("as notices, reactions or attachments", "message")
QUOTED = ("as quoted from earlier messages", "line")
SIGNATURE = ("as the signature", "line")
SUMMARY = ("as a recorder's machine-written summary", "passage")
RUNNING_HEADS = ("as running heads and page numbers", "line")
FURNITURE = ("as a page's navigation", "menu")
HIDDEN_SHEETS = ("as hidden in the workbook", "sheet")


class Omissions(Counter[tuple[str, str]]):
    """By the reason, and what is counted."""

    def warnings(self) -> tuple[str, ...]:
        return tuple(
            f"Left out, {why}: {count:,} {unit}{'s' * (count > 1)}." for (why, unit), count in self.items() if count
        )
