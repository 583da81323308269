"""Changes each column of each table behind the product's back. `verify` must say so, or the column is listed here."""

import datetime
import uuid

from django.apps import apps
from django.db import IntegrityError, connection, models, transaction

from ontology.ledger import guard, triggers
from ontology.models import Channel, Decision, Entry, Module, Source, User
from ontology.sensitivity import Sensitivity
from review import controller
from review.audit.verification import verify_all
from tests.desk import LEAD_QUALITY, Desk

# docs/ledger.md gives the same list.
NOT_VOUCHED = {
    "accounts, members and settings change without an entry": "User.* Membership.* Invitation.* Token.* FailedSignIn.*"
    " Module.name Module.created Module.is_demo Module.extractor Module.claude_model Module.claude_ceiling"
    " Module.monthly_token_cap Module.decide_own_uploads Module.retention_days Module.holds_each_source"
    " Module.seen_receiver Module.review_days Secret.* ModelServer.* Feed.* Outlet.* TeamSteward.*",
    "counts that are kept for speed": "Tally.*",
    "who has been told": "Notice.* Dispute.* Delivery.*",
    "who holds the write lock": "Module.writer Module.writer_until",
    "working papers, on which a person has yet to decide": "Run.* Candidate.* ProposedClaim.* Lead.* Draft.* Question.*"
    " ReviewJob.* ModelReply.* TokenUse.* SavedMapping.* ColumnChoice.* Sync.* Record.* Distinction.*",
    "roles, which can be forgotten at any time": "Speaker.* KnownPerson.* Holder.*",
    "the log of downloads and exports, which is outside the chain": "Event.*",
    "how a file was read, and whether it is still kept": "Upload.size Upload.stored Upload.options Upload.date_chosen"
    " Upload.class_chosen Upload.warnings Upload.tables Upload.restored Upload.origin Upload.collection Collection.*"
    " Upload.series Upload.echoes Upload.resembles Arrival.*",
}
LISTED = {name for names in NOT_VOUCHED.values() for name in names.split()}


def used_module(desk):
    """With a row in each table of the ledger, and with every source cited."""
    admin = User.objects.create(username="root", is_superuser=True)
    desk.accept_cards(LEAD_QUALITY)
    run = desk.say("The target for Lead quality is 80%.")
    desk.decide(run, 1, reason="Agreed.")
    desk.decide(desk.say("Billing (process) is owned by Legal."), 1, "reject", reason="Not so.")
    desk.revert(desk.make("Lead quality", "rename", title="Lead score"))
    confirmed = desk.decide(desk.say("Yes.", "The target for Lead quality is 80%."))
    desk.revert(confirmed)
    desk.decide(desk.say("The target for Lead quality is 70%."), 1, "keep", reason="It is 80.")
    controller.raise_source(source=run.source, user=admin, level=Sensitivity.CONFIDENTIAL, channel=Channel.WEB)
    controller.strike(
        module=desk.module, rows=[Decision.objects.get(reason="Not so.")], user=admin, channel=Channel.WEB
    )
    addition = {"name": "vendor", "type": {"about": "A firm."}}
    controller.extend_vocabulary(module=desk.module, addition=addition, user=admin, channel=Channel.WEB)
    other = Desk("other")
    other.accept_cards(LEAD_QUALITY)
    assert not Source.objects.filter(seals=None).exists()


def other_values(field, value):
    if field.is_relation:
        others = field.related_model.objects.exclude(pk=value).values_list("pk", flat=True)
        return {others.order_by("pk").first(), others.order_by("pk").last(), *([None] if field.null else [])} - {value}
    if isinstance(field, models.JSONField):
        return [[*(value or ()), [1, 2, "x"]]]
    if isinstance(field, models.BooleanField):
        return [not value]
    if isinstance(field, models.DateField):
        then = value or datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC)
        return [then - datetime.timedelta(1)]
    if isinstance(field, models.UUIDField):
        return [uuid.uuid4()]
    if isinstance(field, models.IntegerField | models.FloatField):
        return [1] if value is None else [value + 1, *([value - 1] if value >= 1 else [])]
    return [f"x{value[1:]}" if not value.startswith("x") else "y"]


def rows_to_try(model, field):
    """The first and the last row of the module that has the history, with the column empty and with it filled."""
    way = {"Module": "slug", "Upload": "source__module__slug", "StoredSegment": "source__module__slug"}
    way |= dict.fromkeys(("Evidence", "Rejection"), "decision__module__slug")
    rows = list(model.objects.filter(**{way.get(model.__name__, "module__slug"): "sales"}).order_by("pk"))
    assert rows, model
    empty = [row for row in rows if not getattr(row, field.attname)]
    filled = [row for row in rows if getattr(row, field.attname)]
    return {*empty[:1], *filled[:1], *filled[-1:]}


def goes_unnoticed(model, row, field, value):
    with transaction.atomic():
        try:
            with transaction.atomic(), guard.opened():
                model.objects.filter(pk=row.pk).update(**{field.attname: value})
        except IntegrityError:
            return False
        faults = verify_all(only=Module.objects.order_by("pk")[0])[1]
        transaction.set_rollback(True)
    return not [fault for fault in faults if "trigger" not in fault]


def test_a_change_to_any_column_is_found_unless_it_is_listed(desk, dictated):
    used_module(desk)
    assert verify_all()[1] == []
    triggers.remove(connection)
    assert goes_unnoticed(Entry, Entry.objects.all()[0], Entry._meta.get_field("channel"), "command")
    missed = []
    for model in (model for app in ("ontology", "extraction", "review") for model in apps.all_models[app].values()):
        for field in model._meta.fields if not model._meta.auto_created else ():
            name = f"{model.__name__}.{field.name}"
            if field.primary_key or {name, f"{model.__name__}.*"} & LISTED:
                continue
            for row in rows_to_try(model, field):
                for value in other_values(field, getattr(row, field.attname)):
                    if goes_unnoticed(model, row, field, value):
                        missed.append(f"{name} of row {row.pk}: {getattr(row, field.attname)} to {value}")
    assert not missed, "\n".join(missed)
