"""A whole installation as one zip file, which restores to either database. docs/operations.md gives the format."""

import json
import logging
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import AutoField, DateField, Model, UUIDField
from django.utils import timezone
from pydantic_core import from_json, to_json

from extraction.sources import originals
from factdesk.installation import database
from ontology.errors import Refusal
from ontology.ledger import guard, triggers
from ontology.models import Module, Secret
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from review.audit.verification import verify_all

FORMAT, MANIFEST = 1, "manifest.json"
_APPS = ("ontology", "extraction", "review", "account", "mfa", "socialaccount")

logger = logging.getLogger(__name__)


def write(path: Path) -> dict[str, Any]:
    """Returns the manifest. The file appears only once it is whole."""
    if path.exists():
        raise Refusal(f"{path} exists, and a backup replaces nothing. Choose another name.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    if not Module.objects.exists():
        logger.warning("This installation has no modules. If it should have, check FACTDESK_HOME and DATABASE_URL.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".factdesk-") as scratch:
        partial = Path(scratch) / "backup"
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            with _one_moment(Path(scratch)) as still:
                manifest = _write_tables(archive, still)
            for file in originals.worth_a_backup():
                # One may be erased meanwhile.
                with suppress(FileNotFoundError):
                    archive.write(file, f"originals/{file.name}")
            if not os.environ.get("FACTDESK_SECRET_KEY"):
                archive.writestr("secret-key", settings.SECRET_KEY)
            archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        partial.rename(path)
    return manifest


def restore(path: Path) -> dict[str, Any]:
    """Into an installation without users or modules. If it fails, that is left without them."""
    with _opened(path) as (archive, manifest), database.alone():
        nodes = [(app, name) for app, name in manifest["migrations"]]
        if not set(nodes) <= MigrationExecutor(connection).loader.disk_migrations.keys():
            raise Refusal("The backup is from a later release of Factdesk. Upgrade first.")
        _require_empty()
        _check_the_key(archive)
        _drop_tables()
        try:
            _load_tables(archive, manifest, nodes)
            database.migrate()
            _check(manifest)
        except BaseException:
            _drop_tables()
            raise
        Module.objects.update(writer=None, writer_until=None)
        for name in archive.namelist():
            if name == "secret-key" or name.startswith("originals/"):
                _unpack(archive, name, (originals.folder() if "/" in name else settings.HOME) / Path(name).name)
    return manifest


@contextmanager
def _one_moment(scratch: Path) -> Iterator[BaseDatabaseWrapper]:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield connections[DEFAULT_DB_ALIAS]
        return
    # A copy takes seconds, and reading the tables would keep writers out for minutes.
    database.copy_embedded(scratch / "copy")
    connections["copy"] = copy = connection.copy(alias="copy")
    copy.settings_dict["NAME"] = scratch / "copy"
    try:
        yield copy
    finally:
        copy.close()
        del connections["copy"]


def _write_tables(archive: zipfile.ZipFile, still: BaseDatabaseWrapper) -> dict[str, Any]:
    loader, tables = MigrationExecutor(still).loader, {}
    models = [each for each in loader.project_state().apps.get_models() if each._meta.app_label in _APPS]
    # The archive holds the secret key, which would open them.
    for model in (model for model in models if model._meta.label != Secret._meta.label):
        names, count = [each.attname for each in model._meta.concrete_fields], 0
        with archive.open(f"tables/{model._meta.label_lower}.jsonl", "w", force_zip64=True) as member:
            for rows in chunked(
                model._base_manager.using(still.alias).order_by("pk").values_list(*names).iterator(2000), 2000
            ):
                member.write(b"".join(to_json(row) + b"\n" for row in rows))
                count += len(rows)
        tables[model._meta.label_lower] = {"fields": names, "rows": count, "last_id": _last_id(still, model)}
    return {
        "format": FORMAT,
        "made": timezone.now().isoformat(timespec="seconds"),
        "migrations": loader.graph.leaf_nodes(),
        "modules": dict(Module.objects.using(still.alias).values_list("slug", "revision")),
        "tables": tables,
    }


def _last_id(still: BaseDatabaseWrapper, model: type[Model]) -> int:
    """The ledger names erased runs by number, so an id that was once used must never come again."""
    if not isinstance(model._meta.pk, AutoField):
        return 0
    sequence = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
    with still.cursor() as cursor:
        cursor.execute(
            sequence if still.vendor == "postgresql" else "SELECT max(seq) FROM sqlite_sequence WHERE name = %s",
            [model._meta.db_table],
        )
        return cursor.fetchone()[0] or 0


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT:
                raise Refusal("The backup is from a later release of Factdesk. Upgrade first.")
            if archive.testzip():
                raise zipfile.BadZipFile
            yield archive, manifest
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, TypeError) as error:
        raise Refusal("That is no backup of Factdesk's, or it is damaged. Nothing was restored.") from error


def _require_empty() -> None:
    with connection.cursor() as cursor:
        for table in {"ontology_module", "ontology_user"} & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise Refusal("This installation has users or modules. Restore into a new folder or an empty database.")


def _check_the_key(archive: zipfile.ZipFile) -> None:
    saved = archive.read("secret-key").decode() if "secret-key" in archive.namelist() else None
    if saved == settings.SECRET_KEY:
        return
    has_another_database = connection.vendor != "sqlite" and database.embedded_has_users()
    if saved and (has_another_database or originals.worth_a_backup()):
        raise Refusal(
            f"{settings.HOME} belongs to another installation, whose secret key this would replace. "
            "Set FACTDESK_HOME to a new folder."
        )
    is_given = bool(os.environ.get("FACTDESK_SECRET_KEY"))
    if saved and is_given:
        logger.warning("FACTDESK_SECRET_KEY is not the backup's key. Unset it, or second factors will not work.")
    elif not saved and not is_given:
        logger.warning("The backup was made with FACTDESK_SECRET_KEY. Set it as then, or second factors will not work.")


def _drop_tables() -> None:
    """A backup is loaded into tables as its own release had them, and then migrated."""
    ours = (*(f"{app}_" for app in (*_APPS, "factdesk")), "auth_", "django_")
    triggers.remove(connection)
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _load_tables(archive: zipfile.ZipFile, manifest: dict[str, Any], nodes: list[tuple[str, str]]) -> None:
    models = MigrationExecutor(connection).migrate(nodes).apps
    with guard.opened(), transaction.atomic(), connection.cursor() as cursor:
        for label, table in manifest["tables"].items():
            model = models.get_model(label)
            fields: list[Any] = [model._meta.get_field(name) for name in table["fields"]]
            parsed = {at: each for at, each in enumerate(fields) if isinstance(each, DateField | UUIDField)}
            with archive.open(f"tables/{label}.jsonl") as member:
                for rows in chunked(map(from_json, member), bulk.PAGE):
                    for row in rows:
                        for at, field in parsed.items():
                            row[at] = field.get_db_prep_save(field.to_python(row[at]), connection)
                    bulk.insert(model, table["fields"], rows)
            if model._base_manager.count() != table["rows"]:
                raise ValueError(label)
            if table["last_id"] and connection.vendor == "postgresql":
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [model._meta.db_table, table["last_id"]]
                )
            elif table["last_id"]:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, table["last_id"]])


def _check(manifest: dict[str, Any]) -> None:
    whole, faults = verify_all()
    if faults or {each.module: each.revision for each in whole} != manifest["modules"]:
        raise Refusal(
            f"The backup does not verify, so nothing was restored: {'; '.join(faults) or 'a module is short'}."
        )


def _unpack(archive: zipfile.ZipFile, name: str, path: Path) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    with archive.open(name) as member, path.open("wb") as file:
        shutil.copyfileobj(member, file)
