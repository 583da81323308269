"""On the path of the processes under test. It sends `kill -9` after a random SQL statement of a request or a job.

The statement is drawn from all those that such work took when it last finished, so late steps are hit as often as
early ones. FACTDESK_TEST_KILLS names a folder. While it holds `armed`, each kill adds a line to its `log`.
"""

import os
import random
import re
import signal
import threading
from pathlib import Path

from celery import signals
from django.core.signals import request_finished, request_started
from django.db.backends.signals import connection_created

FOLDER = Path(os.environ["FACTDESK_TEST_KILLS"])
# The share of each kind of work that is killed.
ODDS = {"request": 0.3, "sweep": 0.01, "look_at_feed": 0.1, "job": 0.45}
_now = threading.local()


def begin(name, odds):
    record = FOLDER / f"length of {name}"
    length = int(record.read_text() or 1) if record.exists() else 30
    is_doomed = (FOLDER / "armed").exists() and random.SystemRandom().random() < odds
    _now.name, _now.count, _now.fatal = name, 0, is_doomed and random.SystemRandom().randint(1, length)


def end(**_):
    if name := getattr(_now, "name", ""):
        record, _now.name = FOLDER / f"length of {name}", ""
        # A task that came twice, and found nothing to do, says nothing of the work's length.
        if _now.count > 8:
            record.write_text(str(_now.count))


def count(execute, sql, parameters, many, context):
    result = execute(sql, parameters, many, context)
    if getattr(_now, "name", ""):
        _now.count += 1
        if _now.count == _now.fatal:
            with (FOLDER / "log").open("a") as log:
                log.write(f"{_now.name}\n")
            os.kill(os.getpid(), signal.SIGKILL)
    return result


def before_a_request(environ, **_):
    if environ["REQUEST_METHOD"] == "POST":
        begin("web, " + re.sub(r"^/m/\w+|[\d/]+", " ", environ["PATH_INFO"]).strip(), ODDS["request"])


def before_a_task(task, args, **_):
    from extraction.models import Feed, Run
    from review.models import ReviewJob

    name = task.name.rpartition(".")[2]
    model = {"process_run": Run, "promote": ReviewJob, "look_at_feed": Feed}.get(name)
    kind = model and model.objects.filter(pk=args[0]).values_list("kind", flat=True).first()
    begin(f"worker, {kind or name}", ODDS.get(name, ODDS["job"]))


def watch(connection, **_):
    from extraction.candidates import assessment
    from ontology.ledger import writing
    from review.changes import reverts
    from review.jobs import dispatch

    # So that small batches take the way of large ones: a job, and many short transactions.
    dispatch.LARGE = writing.CHUNK = reverts.CHUNK = assessment.CHUNK = 20
    if count not in connection.execute_wrappers:
        connection.execute_wrappers.append(count)


connection_created.connect(watch)
request_started.connect(before_a_request)
request_finished.connect(end)
signals.task_prerun.connect(before_a_task)
signals.task_postrun.connect(end)
