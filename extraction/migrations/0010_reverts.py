"""A candidate knows which revision it undoes. Those with a direction or a condition are no repeats of those without."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The next diff gives each its key again."""
    claims: Any = apps.get_model("extraction", "ProposedClaim").objects
    candidates: Any = apps.get_model("extraction", "Candidate").objects
    pending = claims.filter(candidate__state="pending", candidate__is_batch=False)
    for pk, data in list(pending.values_list("candidate", "data")):
        if data.get("qualifiers") or any(tag.startswith("polarity:") for tag in data.get("tags", ())):
            candidates.filter(pk=pk).update(key="")


class Migration(migrations.Migration):
    dependencies = [("extraction", "0009_name_keys")]

    operations = [
        migrations.AddField("candidate", "reverts", models.PositiveIntegerField(null=True)),
        migrations.RunPython(forget_keys, migrations.RunPython.noop),
    ]
