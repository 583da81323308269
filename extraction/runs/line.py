"""The pages of a zip or a folder wait in line here, and not in the broker, so that other work passes them."""

from django.conf import settings

from extraction.models import Run
from ontology import jobs


def move_up(starting: int = 0) -> None:
    """Keeps a few of them sent. Each that a worker starts makes room for the next, so more workers take more."""
    queued = Run.objects.filter(state=Run.State.QUEUED, source__upload__collection__isnull=False)
    room = settings.WORKERS - queued.filter(due__isnull=False).exclude(pk=starting).count()
    for run in queued.filter(due=None).order_by("pk")[: max(room, 0)]:
        if Run.objects.filter(pk=run.pk, state=Run.State.QUEUED, due=None).update(due=jobs.resend_time()):
            jobs.send(run)
