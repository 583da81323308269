"""Entries have a version, and seal their sources."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ontology", "0011_reverts"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="version",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="entry",
            name="vocabulary",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AlterField(
            model_name="entry",
            name="action",
            field=models.CharField(
                choices=[
                    ("decide", "Decide"),
                    ("raise", "Raise"),
                    ("redact", "Redact"),
                    ("revert", "Revert"),
                    ("strike", "Strike"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="Seal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("digest", models.CharField(max_length=64)),
                (
                    "module",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ontology.module",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="seals", to="ontology.source"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["module", "revision"], name="ontology_se_module__416d5f_idx")],
            },
        ),
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(
                choices=[
                    ("download", "Downloaded the original file"),
                    ("hide", "Hid a name or other words"),
                    ("restore", "Restored hidden words"),
                    ("expire", "Deleted the original file, after the retention period"),
                    ("erase", "Erased the source"),
                    ("remove", "Removed a person"),
                    ("verify", "Verified the ledger"),
                    ("member", "Changed a membership"),
                    ("settings", "Changed the settings"),
                    ("export", "Exported"),
                    ("token", "Tokens"),
                    ("column", "Marked a column as not personal"),
                ],
                max_length=20,
            ),
        ),
    ]
