"""Names get their singulars from a dictionary, and an extractor needs no migration of its own."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from ontology.values.names import name_key


def spell_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    # The key is derived, and outside the ledger's hashes. A struck name has none.
    naming = apps.get_model("ontology", "Fact").objects.filter(predicate__in=("title", "alias")).exclude(name="")
    changed = []
    for pk, value, stored in naming.values_list("pk", "value", "name").iterator(5000):
        if name_key(value) != stored:
            changed.append((name_key(value), pk))
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE ontology_fact SET name = %s WHERE id = %s", changed)


class Migration(migrations.Migration):
    dependencies = [("ontology", "0009_removal")]

    operations = [
        migrations.AlterField("module", "extractor", models.CharField(default="local", max_length=20)),
        migrations.RunPython(spell_again),
    ]
