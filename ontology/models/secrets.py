from django.db import models


class Secret(models.Model):
    """A key or password for another service, encrypted. Backups leave this table out."""

    name = models.CharField(max_length=100, unique=True)
    sealed = models.TextField()

    def __str__(self) -> str:
        return self.name
