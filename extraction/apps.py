from django.apps import AppConfig
from django.db.models.signals import post_migrate

from extraction import search


class ExtractionConfig(AppConfig):
    name = "extraction"

    def ready(self) -> None:
        post_migrate.connect(search.install, sender=self)
