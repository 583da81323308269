import os
import sys

import click
from django.conf import settings
from django.db import connections
from django.urls import reverse

from extraction.sources import erasure
from factdesk import accounts, demo
from factdesk.installation import database, liveness, processes
from factdesk.terminal.common import Command, answer, as_json
from ontology.errors import Refusal

host = click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
port = click.option("--port", type=click.IntRange(0, 65535), help="By default 8000, or the next that is free.")
with_demo = click.option("--demo", "with_demo", is_flag=True, help="Also set up the demo module.")


@click.command(cls=Command)
@host
@port
@with_demo
def up(host: str, port: int | None, with_demo: bool) -> None:
    """Start the web server, a worker and its scheduler. Ctrl-C stops them all."""
    with processes.fetching_models():
        _serve(["web", "worker", "scheduler"], host, port, with_demo)


@click.command(cls=Command)
@click.argument("part", type=click.Choice(["web", "worker", "scheduler"]))
@host
@port
@with_demo
def serve(part: str, host: str, port: int | None, with_demo: bool) -> None:
    """Start one part alone, as docker-compose.yml does."""
    if part == "web":
        _serve([part], host, port, with_demo)
    else:
        command = processes.command(part)
        os.execv(command[0], command)


@click.command()
@click.option("--part", type=click.Choice(liveness.PARTS), help="Only this part, on this machine.")
@as_json
def status(part: str | None, as_json: bool) -> None:
    """Say whether a worker and the scheduler are alive. It fails if one is not."""
    if database.is_behind():
        raise Refusal("The database has not been set up or upgraded yet. Start Factdesk.")
    silent = [each for each in liveness.silent(here=bool(part)) if part in (None, each)]
    parts = {each: each not in silent for each in ([part] if part else liveness.PARTS)}
    answer(as_json, parts, (f"The {each} is {'alive' if alive else 'not running'}." for each, alive in parts.items()))
    sys.exit(bool(silent))


def _serve(parts: list[str], host: str, port: int | None, with_demo: bool) -> None:
    erasure.expire_originals()
    with processes.listening(host, port) as listener:
        name = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        os.environ["FACTDESK_HOSTS"] = f"{os.environ.get('FACTDESK_HOSTS', '')} {name}"
        address = settings.PUBLIC_URL or f"http://{name}:{listener.getsockname()[1]}"
        lines = [f"\nFactdesk is running at {address}/"]
        if (admin := accounts.first_admin()) is None:
            link = address + reverse("setup", args=[accounts.setup_token()])
            lines.append(f"Create the first admin with this link. It works once:\n\n  {link}\n")
        elif with_demo:
            lines.append(f"The demo is at {address}{demo.set_up(admin).get_absolute_url()}")
        lines.append(f"Its data is in {settings.HOME}. Press Ctrl-C to stop.")
        for part in set(parts) & set(liveness.PARTS):
            # So that the first pages do not miss a worker that is still starting.
            liveness.report(part)
        connections.close_all()
        processes.supervise(parts, listener, when_ready=lambda: click.echo("\n".join(lines)))
