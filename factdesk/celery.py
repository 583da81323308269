"""The Celery app. Its messages only say "look at this run", so losing one or getting it twice does no harm."""

import datetime
import os
import warnings
from typing import Any

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "factdesk.settings")

# Celery warns against running as root because of pickled messages, and these are JSON.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

_LONG_AGO = datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC)

app = Celery("factdesk", include=["extraction.tasks", "review.tasks", "factdesk.tasks"])
app.set_default()


@app.on_configure.connect  # type: ignore[untyped-decorator]
def _configure(**_: Any) -> None:
    pace = settings.LEASE_SECONDS / 4.5
    app.add_defaults(
        {
            "broker_url": settings.CELERY_BROKER_URL,
            "broker_connection_retry_on_startup": True,
            "broker_connection_max_retries": None,
            "task_ignore_result": True,
            "worker_prefetch_multiplier": 1,
            # So that a busy worker holds no message that an idle one could take. The embedded broker has one worker.
            "task_acks_late": settings.CELERY_BROKER_URL.startswith("redis"),
            "worker_cancel_long_running_tasks_on_connection_loss": False,
            "worker_enable_remote_control": False,
            "worker_hijack_root_logger": False,
            # In kilobytes. The models take 800 MB. A child that a very large source has swollen is replaced.
            "worker_max_memory_per_child": 1_300_000,
            "beat_scheduler": "celery.beat:Scheduler",
            "beat_schedule": {
                "sweep": {"task": "extraction.tasks.sweep", "schedule": pace, "options": {"expires": pace}},
                "promote": {"task": "review.tasks.sweep", "schedule": pace, "options": {"expires": pace}},
                "remind": {"task": "factdesk.tasks.remind", "schedule": 1800, "last_run_at": _LONG_AGO},
                # Due at each start too, since a laptop's may never last until the next.
                "tidy": {"task": "factdesk.tasks.tidy", "schedule": 1800, "last_run_at": _LONG_AGO},
            },
        }
    )
    if settings.CELERY_BROKER_URL.startswith("sqla"):
        from kombu.transport.sqlalchemy import Transport

        # Transport options would go to SQLAlchemy, which does not know this one.
        Transport.polling_interval = 0.2


@signals.worker_ready.connect  # type: ignore[untyped-decorator]
def _worker_is_ready(**_: Any) -> None:
    # Its models cannot be imported before Django is set up.
    from factdesk.installation import liveness

    liveness.keep_reporting("worker")


@signals.beat_init.connect  # type: ignore[untyped-decorator]
def _scheduler_is_ready(**_: Any) -> None:
    from factdesk.installation import liveness

    liveness.keep_reporting("scheduler")


@signals.setup_logging.connect  # type: ignore[untyped-decorator]
def _keep_our_logging(**_: Any) -> None:
    """Celery's own formatter would print exception messages, which may quote a source."""
