import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from filelock import FileLock

from ontology.errors import Refusal

_MIGRATION_LOCK = 0xFAC7DE5C
KEPT_COPIES, KEPT_DAYS = 3, 30


def prepare() -> None:
    """Creates or upgrades the database, if it needs that. An embedded one is copied first."""
    if is_behind():
        with alone():
            if is_behind():
                if connection.vendor == "sqlite" and MigrationRecorder(connection).applied_migrations():
                    copy_embedded(_copies() / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
                    expire_copies()
                migrate()


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
        raise Refusal("The database is from a later release of Factdesk. Upgrade, or restore a backup.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def embedded_has_users() -> bool:
    """Whichever database is in use."""
    try:
        with closing(sqlite3.connect(f"{settings.EMBEDDED_DATABASE.resolve().as_uri()}?mode=ro", uri=True)) as embedded:
            return bool(embedded.execute("SELECT 1 FROM ontology_user LIMIT 1").fetchone())
    except sqlite3.Error:
        return False


def copy_embedded(path: Path) -> None:
    """As it is at one moment, whoever is writing."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    connection.ensure_connection()
    try:
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
    except sqlite3.Error as error:
        path.unlink()
        raise Refusal(f"The database could not be copied ({error}). Nothing changed.") from error


def expire_copies() -> None:
    """They hold what has since been erased, so they are not kept for long."""
    for place, path in enumerate(sorted(_copies().glob("before-upgrade-*.sqlite3"), reverse=True)):
        if place >= KEPT_COPIES or path.stat().st_mtime < time.time() - KEPT_DAYS * 86400:
            path.unlink()


def empty_the_log() -> None:
    """SQLite's write-ahead log holds old pages, and with them erased text, until they happen to be overwritten."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _copies() -> Path:
    return Path(settings.HOME) / "backups"


@contextmanager
def alone() -> Iterator[None]:
    """Processes that start together, on one machine or several, must not migrate together."""
    if connection.vendor != "postgresql":
        with FileLock(settings.HOME / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
