import os
from dataclasses import replace

import click
from django.conf import settings

from factdesk.terminal.common import Command, a_level, operating
from ontology.access import Access, tokens
from ontology.errors import NotAllowed
from ontology.sensitivity import Sensitivity


@click.command(cls=Command)
@click.option("--module", "slug", metavar="M", help="Without a token, act as the operator in this module.")
@click.option("--max-sensitivity", "ceiling", type=a_level, help="By default the token's, or else internal.")
def mcp(slug: str | None, ceiling: Sensitivity | None) -> None:
    """Serve an agent over standard input and output, with the rights of the token in FACTDESK_TOKEN."""
    from factdesk.api import tools

    secret = os.environ.get("FACTDESK_TOKEN")
    if secret is None and not slug:
        raise click.UsageError("Set FACTDESK_TOKEN to a token from a module's Exchange page, or give --module.")

    def authorize() -> Access:
        if secret is None:
            return replace(operating(slug or ""), clearance=Sensitivity.INTERNAL if ceiling is None else ceiling)
        if (access := tokens.access_by(secret)) is None or slug not in (None, access.module.slug):
            raise NotAllowed(f"The token is unknown, revoked, out of date or for another module. Home: {settings.HOME}")
        return access if ceiling is None else replace(access, clearance=min(access.clearance, ceiling))

    authorize()
    tools.server(authorize).run("stdio")
