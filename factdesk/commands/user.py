import click

from factdesk import accounts
from factdesk.terminal.common import Command, a_level, answer, as_json, password
from ontology.access.members import add_member
from ontology.access.modules import module_named
from ontology.models import Role, User
from ontology.sensitivity import Sensitivity


@click.group()
def user() -> None:
    """Add users and give them roles."""


@user.command(cls=Command)
@click.argument("name")
@click.option("--admin", is_flag=True, help="A steward of every module, with full clearance.")
@click.option("--module", "slug", metavar="M", help="The module to join.")
@click.option("--role", type=click.Choice(Role, case_sensitive=False))
@click.option("--clearance", type=a_level, help="The most that they may see.")
@as_json
def add(name: str, admin: bool, slug: str, role: Role | None, clearance: Sensitivity | None, as_json: bool) -> None:
    """Add a user, or give one who exists a role. The password is asked for, or taken from FACTDESK_PASSWORD."""
    if admin == bool(slug) or bool(slug) != bool(role):
        raise click.UsageError("Give either --admin, or both --module and --role.")
    joins = module_named(slug) if slug else None
    existing = User.objects.filter(username=name).first()
    person = existing or accounts.create_user(name=name, password=password(new=True), admin=admin)
    if joins and role:
        member = add_member(module=joins, user=person, role=role, clearance=clearance)
        now = f"a {role.label.lower()} in {joins}, cleared for {Sensitivity(member.clearance).word}"
    else:
        User.objects.filter(pk=person.pk).update(is_superuser=True)
        now = "a site admin"
    note = " Their password is unchanged." if existing else ""
    answer(as_json, {"user": person.username, "created": not existing}, [f"{person} is {now}.{note}"])
