import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ontology", "0004_desk")]

    operations = [
        migrations.AddField(
            model_name="evidence",
            name="source",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ontology.source"
            ),
        ),
        migrations.RunSQL(
            [
                "UPDATE ontology_evidence SET source_id ="
                " (SELECT source_id FROM ontology_decision WHERE ontology_decision.id = ontology_evidence.decision_id)"
            ],
            migrations.RunSQL.noop,
        ),
    ]
