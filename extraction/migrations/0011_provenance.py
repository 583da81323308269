"""Roles know their source, and a proposal can have a receipt."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("extraction", "0010_reverts"),
        ("ontology", "0012_seals"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="candidate",
            name="one_candidate_for_a_number",
        ),
        migrations.AddField(
            model_name="candidate",
            name="shown_below",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="knownperson",
            name="given_in",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="ontology.source"
            ),
        ),
        migrations.AddField(
            model_name="speaker",
            name="given_in",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="ontology.source"
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="restored",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="upload",
            name="salt",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(fields=["run", "number"], name="extraction__run_id_cc63c9_idx"),
        ),
        migrations.AddConstraint(
            model_name="candidate",
            constraint=models.UniqueConstraint(
                condition=models.Q(("shown_below", None)), fields=("run", "number"), name="one_candidate_for_a_number"
            ),
        ),
    ]
