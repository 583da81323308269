import sqlite3
from contextlib import closing

from celery import shared_task
from django.conf import settings
from django.core.management import call_command

from extraction import search
from extraction.sources import erasure
from factdesk import mail
from factdesk.installation import database, liveness
from ontology.access import tokens
from ontology.jobs.broker import place_for_large_work
from ontology.models import Module
from review.audit import tallies
from review.exports import prepared
from review.team import outlets, rounds


@shared_task  # type: ignore[untyped-decorator]
def tidy() -> None:
    erasure.expire_originals()
    prepared.expire()
    search.purge()
    database.expire_copies()
    database.empty_the_log()
    liveness.forget_the_long_silent()
    call_command("clearsessions")
    if settings.CELERY_BROKER_URL.startswith("sqla"):
        # The embedded broker never removes a message that it has delivered.
        with closing(sqlite3.connect(settings.BROKER_FILE, timeout=30)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
    # For batches that were promoted on the command line, and after a raise.
    with place_for_large_work() as is_free:
        for module in Module.objects.all() if is_free else ():
            tallies.keep(module)


@shared_task  # type: ignore[untyped-decorator]
def remind() -> None:
    outlets.forget_old_deliveries()
    rounds.remind()
    mail.send_digests()


@shared_task  # type: ignore[untyped-decorator]
def note_token_use(token_id: int) -> None:
    tokens.note_use(token_id)
