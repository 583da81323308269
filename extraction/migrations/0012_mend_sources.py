"""Mends what release 0.1.0 left behind when it hid, erased or labelled only one copy of a text."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max

from extraction.privacy import labels


def mend(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    names = ("Upload", "Run", "Candidate", "ProposedClaim", "StoredSegment")
    uploads, runs, candidates, claims, segments = (apps.get_model("extraction", name).objects for name in names)
    sources: Any = apps.get_model("ontology", "Source").objects

    # A typed reason is as sensitive as the proposal that it was given for.
    reasons = candidates.filter(run__source__upload__format="reason").order_by()
    for source, level in list(reasons.values_list("run__source").annotate(Max("sensitivity"))):
        sources.filter(pk=source, sensitivity__lt=level).update(sensitivity=level)

    # What was mapped from an upload goes with it. The hourly tidying removes any file.
    for part, erased in list(uploads.filter(origin__erased__isnull=False).values_list("source", "origin__erased")):
        sources.filter(pk=part).update(erased=erased)
        claims.filter(candidate__run__source=part).delete()
        for rows in (runs, segments, uploads):
            rows.filter(source=part).delete()

    # A batch that waits may hold what its upload hides. Running the upload again maps it afresh.
    hiding = uploads.filter(origin__events__kind__in=("hide", "remove")).values("source")
    candidates.filter(run__source__in=hiding, state="pending").update(state="superseded")

    for source, name in list(uploads.filter(source__runs__kind="import").values_list("source", "name")):
        uploads.filter(source=source).update(name=labels.without_names(name)[:255])
        for locator in list(segments.filter(source=source).order_by().values_list("locator", flat=True).distinct()):
            if (hidden := labels.without_names(locator)) != locator:
                segments.filter(source=source, locator=locator).update(locator=hidden)


class Migration(migrations.Migration):
    dependencies = [("extraction", "0011_provenance"), ("review", "0004_edits")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
