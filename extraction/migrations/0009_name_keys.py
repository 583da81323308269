"""A pending claim's handle on a new card follows the names' new keys."""

from django.db import migrations
from django.db.models import Q

from ontology.values.names import name_key


def spell_again(apps, schema_editor):
    rows = apps.get_model("extraction", "ProposedClaim").objects
    by_name = Q(subject__startswith="name:") | Q(object__startswith="name:")
    for row in list(rows.filter(by_name, candidate__state="pending")):
        for end in ("subject", "object"):
            stored = getattr(row, end)
            if stored.startswith("name:") and stored != (handle := f"name:{name_key(row.data[end]['title'])}"):
                rows.filter(pk=row.pk).update(**{end: handle})


class Migration(migrations.Migration):
    dependencies = [("extraction", "0008_leads")]

    operations = [migrations.RunPython(spell_again)]
