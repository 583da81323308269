from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate

from ontology.ledger import triggers
from ontology.storage import sqlite_statistics


class OntologyConfig(AppConfig):
    name = "ontology"

    def ready(self) -> None:
        # SQLite rebuilds a table to alter it, which drops its triggers and breaks those that name it.
        pre_migrate.connect(triggers.before_migrating, sender=self)
        post_migrate.connect(triggers.after_migrating, sender=self)
        post_migrate.connect(sqlite_statistics.after_migrating, sender=self)
