"""A pending claim's handle on a new card follows the names' new keys. An import's or a mapping's is the id."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

from ontology.values.names import name_key


def spell_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("extraction", "ProposedClaim").objects
    by_name = Q(subject__startswith="name:") | Q(object__startswith="name:")
    pending = rows.filter(by_name, candidate__state="pending").select_related("candidate__run")
    for row in list(pending):
        is_exact = row.candidate.run.kind in ("import", "connect")
        for end in ("subject", "object"):
            stored, card = getattr(row, end), row.data[end]
            if stored.startswith("name:"):
                handle = card["id"] if is_exact else f"name:{name_key(card['title'])}"
                if handle != stored:
                    rows.filter(pk=row.pk).update(**{end: handle})


class Migration(migrations.Migration):
    dependencies = [("extraction", "0008_leads")]

    operations = [migrations.RunPython(spell_again)]
