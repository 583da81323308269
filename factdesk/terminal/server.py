"""Starts the parts that listen, and says where they are."""

import os

import click
from django.conf import settings
from django.db import connections
from django.urls import reverse

from extraction.sources import erasure
from factdesk import accounts, demo
from factdesk.installation import liveness, processes


def start(parts: list[str], host: str, port: int | None, with_demo: bool) -> None:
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
