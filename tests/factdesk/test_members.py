import lxml.html
from django.test import Client

from factdesk.accounts import MOST_FAILURES, create_user
from ontology.access import tokens
from ontology.models import Role, User
from ontology.sensitivity import Sensitivity
from tests.desk import everything_stored, text_of
from tests.installation import PASSWORD

ACCOUNT = {"name": "noor", "password": PASSWORD, "again": PASSWORD}


def invited(desk, user=None, **standing):
    given = {"role": Role.REVIEWER.value, "clearance": int(Sensitivity.CONFIDENTIAL)} | standing
    reply = desk.client(user or desk.steward).post(desk.url("members/"), given, follow=True)
    return "".join(lxml.html.fromstring(reply.content).xpath("//input[@id='link']/@value"))


def test_an_invitation_works_once_and_is_stored_hashed(desk):
    link = invited(desk)
    assert link.split("/")[-2] not in everything_stored()
    Client().post(link, ACCOUNT)
    member = desk.module.memberships.get(user__username="noor")
    assert (member.role, member.clearance) == (Role.REVIEWER, Sensitivity.CONFIDENTIAL)
    assert Client().post(link, ACCOUNT | {"name": "second"}).status_code == 404
    assert "noor is a reviewer, cleared for confidential" in desk.page("audit/")


def test_a_steward_grants_no_more_than_their_own_clearance(desk):
    assert not invited(desk, desk.member(Role.STEWARD, Sensitivity.INTERNAL, "limited"))
    assert not desk.module.invitations.exists()
    assert invited(desk, desk.steward)


def test_a_membership_is_changed_and_ended(desk):
    member = desk.module.memberships.get(user=desk.viewer)
    desk.post("members/", member=member.pk, role=Role.CONTRIBUTOR.value, clearance=int(Sensitivity.PUBLIC))
    assert desk.client(desk.viewer).get(desk.url("queue/")).status_code == 200
    desk.post("members/", remove=member.pk)
    assert desk.client(desk.viewer).get(desk.url("cards/")).status_code == 404
    assert "sales-viewer is no longer a member" in desk.page("audit/")


def test_guessing_is_throttled_until_an_admin_resets_the_password(desk):
    user = create_user(name="noor", password=PASSWORD)
    for _ in range(MOST_FAILURES):
        Client().post("/sign-in/", {"username": "noor", "password": "wrong"})
    assert "Too many wrong passwords" in text_of(Client().post("/sign-in/", {"username": "noor", "password": PASSWORD}))

    admin, visitor, new = User.objects.create(username="root", is_superuser=True), Client(), "lamp-harbour-fig-71"
    link = desk.client(admin).post("/users/", {"user": user.pk}).context["link"]
    assert visitor.get(link).context["validlink"]
    visitor.post(link, {"new_password1": new, "new_password2": new})
    assert Client().post("/sign-in/", {"username": "noor", "password": new}).status_code == 302
    assert not Client().get(link).context["validlink"]


def test_a_deactivated_user_and_their_tokens_open_nothing_until_they_are_reactivated(desk):
    admin = desk.client(User.objects.create(username="root", is_superuser=True))
    secret = tokens.create(desk.access(desk.viewer), name="report", proposes=False, clearance=Sensitivity.INTERNAL)
    session = desk.client(desk.viewer)
    admin.post("/users/", {"deactivate": desk.viewer.pk})
    assert (session.get(desk.url("cards/")).status_code, tokens.access_by(secret)) == (302, None)
    admin.post("/users/", {"reactivate": desk.viewer.pk})
    assert tokens.access_by(secret).user == desk.viewer


def test_an_admin_cannot_deactivate_their_own_account(desk):
    admin = User.objects.create(username="root", is_superuser=True)
    assert "Ask another site admin" in text_of(desk.client(admin).post("/users/", {"deactivate": admin.pk}))
    assert User.objects.get(pk=admin.pk).is_active


def test_an_invitation_lapses_with_its_author(desk):
    link = invited(desk)
    User.objects.filter(pk=desk.steward.pk).update(is_active=False)
    assert Client().post(link, ACCOUNT).status_code == 404


def test_an_invited_steward_sees_everything_unless_their_inviter_does_not(desk):
    limited = desk.member(Role.STEWARD, Sensitivity.CONFIDENTIAL, "limited")
    for user, role in ((desk.steward, Role.STEWARD), (limited, Role.STEWARD), (desk.steward, Role.REVIEWER)):
        invited(desk, user, role=role.value, clearance=desk.offered("members/", user)["clearance"])
    assert list(desk.module.invitations.order_by("pk").values_list("clearance", flat=True)) == [3, 2, 1]


def test_reloading_shows_no_secret_again_and_makes_no_second_one(desk):
    forms = {"members/": {"role": 3, "clearance": 1}, "tokens/": {"name": "report", "days": 30, "clearance": 1}}
    for path, given in forms.items():
        client = desk.client(desk.steward)
        reply = client.post(desk.url(path), given)
        assert reply.status_code == 302
        assert [b"readonly" in client.get(reply.url).content for _ in range(2)] == [True, False]
    assert (desk.module.invitations.count(), desk.module.tokens.count()) == (1, 1)


def test_signing_in_ignores_the_names_letter_case(db):
    create_user(name="Élodie", password=PASSWORD)
    assert Client().post("/sign-in/", {"username": "éLODIE", "password": PASSWORD}).status_code == 302
