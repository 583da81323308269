"""An edit outlasts its mark, and a question is sent at once."""

from typing import Any

import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def carry_over(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    drafts: Any = apps.get_model("review", "Draft").objects
    questions: Any = apps.get_model("review", "Question").objects
    for draft in list(drafts.all()):
        if draft.kind == "ask":
            questions.create(candidate_id=draft.candidate_id, asker_id=draft.user_id, text=draft.text)
            draft.delete()
        elif draft.edit:
            drafts.filter(pk=draft.pk).update(is_edited=True)


class Migration(migrations.Migration):
    dependencies = [("review", "0003_jobs")]

    operations = [
        migrations.AddField("draft", "corrections", models.JSONField(default=list)),
        migrations.AddField("draft", "is_edited", models.BooleanField(default=False)),
        migrations.AddField("draft", "marked", models.DateTimeField(default=django.utils.timezone.now)),
        migrations.AlterField(
            "draft",
            "kind",
            models.CharField(blank=True, choices=[("accept", "Accept"), ("reject", "Reject")], max_length=10),
        ),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
    ]
