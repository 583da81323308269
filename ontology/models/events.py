from django.db import models

from ontology.models.facts import Source
from ontology.models.modules import Module, User


class Event(models.Model):
    """Something worth a record that changed no fact. It holds no text from a source, and is outside the hash chain."""

    class Kind(models.TextChoices):
        DOWNLOAD = "download", "Downloaded the original file"
        HIDE = "hide", "Hid a name or other words"
        RESTORE = "restore", "Restored hidden words"
        EXPIRE = "expire", "Deleted the original file, after the retention period"
        ERASE = "erase", "Erased the source"
        REMOVE = "remove", "Removed a person"
        VERIFY = "verify", "Verified the ledger"
        SEND = "send", "Sent the source to a language model"
        MEMBER = "member", "Changed a membership"
        SETTINGS = "settings", "Changed the settings"
        EXPORT = "export", "Exported"
        TOKEN = "token", "Tokens"
        COLUMN = "column", "Marked a column as not personal"

    module = models.ForeignKey(Module, models.PROTECT, related_name="events")
    kind = models.CharField(max_length=20, choices=Kind)
    # None for Factdesk itself.
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    time = models.DateTimeField(auto_now_add=True)
    source = models.ForeignKey(Source, models.PROTECT, null=True, related_name="events")
    detail = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.get_kind_display(), self.detail]))

    @classmethod
    def about(cls, source: Source, kind: "Event.Kind", user: User | None) -> "Event":
        return cls.objects.create(module_id=source.module_id, kind=kind, user=user, source=source)
