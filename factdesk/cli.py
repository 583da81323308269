"""The `factdesk` command. docs/commands.md describes it."""

import importlib
import io
import os
import sys
import tempfile
from typing import Any

import click

from ontology.errors import Refusal

# Each has a file of its name in commands/, which is imported when it is used, after Django has been set up.
COMMANDS = (
    *("up", "serve", "user", "module", "read", "extract", "import", "export", "connect", "show", "decide", "facts"),
    *("ask", "query", "mcp", "verify", "status", "models", "backup", "restore", "eval"),
)
_PYTHON_WORDS = ("import", "eval")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] == "eval":
            # Its modules and decisions must never land in a real installation.
            os.environ["FACTDESK_HOME"] = ctx.with_resource(tempfile.TemporaryDirectory(prefix="factdesk-eval-"))
            os.environ.pop("DATABASE_URL", None)
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        import django

        django.setup()
        name = f"{cmd_name}_" if cmd_name in _PYTHON_WORDS else cmd_name
        command: click.Command = getattr(importlib.import_module(f"factdesk.commands.{name}"), name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="factdesk")
def factdesk() -> None:
    """An extractor proposes, a person decides, the controller applies."""


def main() -> None:
    from django.db import DatabaseError

    os.environ["DJANGO_SETTINGS_MODULE"] = "factdesk.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        factdesk(prog_name="factdesk")
    except Refusal as refusal:
        sys.exit(f"Error: {refusal}")
    except DatabaseError as error:
        sys.exit(f"Error: the database could not be used: {str(error).strip().partition(chr(10))[0]}")
    except OSError as error:
        sys.exit(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}")
