from django.db import models


class Heartbeat(models.Model):
    """When a worker or the scheduler last reported from one machine."""

    part = models.CharField(max_length=20)
    host = models.CharField(max_length=255)
    seen = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["part", "host"], name="one_heartbeat")]

    def __str__(self) -> str:
        return f"The {self.part} on {self.host}"
