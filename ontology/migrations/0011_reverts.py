"""Evidence knows what it was inherited from and which revert withdrew it."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ontology", "0010_name_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="reverts",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="parent",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="withdrawn",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                condition=models.Q(("reverts__isnull", False)), fields=["module", "reverts"], name="reverts"
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(("parent__isnull", False)), fields=["parent"], name="inherited_evidence"
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(("withdrawn__isnull", False)), fields=["withdrawn"], name="withdrawn_evidence"
            ),
        ),
    ]
