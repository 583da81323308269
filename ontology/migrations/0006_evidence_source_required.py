import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """Apart from the step before, since PostgreSQL cannot alter a table in the transaction that filled it."""

    dependencies = [("ontology", "0005_evidence_source")]

    operations = [
        migrations.AlterField(
            model_name="evidence",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ontology.source"
            ),
        ),
    ]
