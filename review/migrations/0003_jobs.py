"""A promotion becomes one kind of job, with the same lease as a run."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def carry_over(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    # As it is halfway through this migration.
    stored: Any = apps.get_model("review", "ReviewJob")
    for job in stored.objects.iterator():
        if job.due:
            job.arguments = {"marks": job.arguments}
        else:
            job.state, job.finished, job.arguments = "failed" if job.error else "done", timezone.now(), {}
            job.outcome = {"revision": job.revision} if job.revision else {}
        job.save()
    if schema_editor.connection.vendor == "postgresql":
        # It refuses to alter a table whose foreign keys are still to be checked.
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


KINDS = [
    ("promote", "Promoting a large batch"),
    ("revert", "Reverting a large promotion"),
    ("remove", "Removing a person"),
]
STATES = [(state, state.capitalize()) for state in ("queued", "running", "done", "failed", "cancelled")]


class Migration(migrations.Migration):
    dependencies = [("review", "0002_mapping")]

    operations = [
        migrations.RenameModel("Promotion", "ReviewJob"),
        migrations.RenameField("reviewjob", "marks", "arguments"),
        migrations.AddField("reviewjob", "kind", models.CharField(choices=KINDS, default="promote", max_length=20)),
        migrations.AddField("reviewjob", "state", models.CharField(choices=STATES, default="queued", max_length=20)),
        migrations.AddField("reviewjob", "stage", models.CharField(blank=True, max_length=40)),
        migrations.AddField("reviewjob", "percent", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("reviewjob", "waiting", models.CharField(blank=True, db_default="", max_length=200)),
        migrations.AddField("reviewjob", "worker", models.UUIDField(null=True)),
        migrations.AddField("reviewjob", "finished", models.DateTimeField(null=True)),
        migrations.AddField("reviewjob", "outcome", models.JSONField(default=dict)),
        migrations.RunPython(carry_over),
        migrations.RemoveField("reviewjob", "revision"),
    ]
