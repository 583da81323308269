"""Company sign-in against a real OpenID Connect provider, and e-mail through a real SMTP server, both on loopback."""

import email
import email.policy
import re
import shutil
import time
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, click, follow
from tests.installation import PASSWORD, Installation, until
from tests.services import free_port


@pytest.fixture(scope="module")
def company(tmp_path_factory, prepared_home):
    messages = []

    async def keep(server, session, envelope):
        messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    smtp = Controller(SimpleNamespace(handle_DATA=keep), "127.0.0.1", free_port())
    smtp.start()
    with (
        pytest.MonkeyPatch.context() as patch,
        run_server_in_thread() as provider,
        Installation(tmp_path_factory.mktemp("company")) as site,
    ):
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        shutil.copytree(prepared_home, site.home)
        site.env |= {
            "FACTDESK_MAIL_URL": f"smtp://127.0.0.1:{smtp.port}",
            "FACTDESK_OIDC_URL": f"http://127.0.0.1:{provider.server_port}",
            "FACTDESK_OIDC_CLIENT_ID": "sample",
            "FACTDESK_OIDC_CLIENT_SECRET": "sample",
            "NO_PROXY": "127.0.0.1",
        }
        site.json("module", "create", "m")
        for name in ("ada", "ben"):
            site.json("user", "add", name, "--module", "m", "--role", "steward")
        site.up(command=("serve", "web"))
        site.messages = messages
        yield site
    smtp.stop()


@pytest.fixture(autouse=True)
def only_loopback(page):
    """The provider's own page asks a CDN for its styles."""
    page.route(re.compile(r"^https://"), lambda route: route.fulfill(body="", content_type="text/css"))


def link_sent_to(site, address):
    message = until(lambda: next((one for one in site.messages if one["To"] == address), None), 60)
    site.messages.remove(message)
    return re.search(r"http://127\S+/(?:join|account)/\S+", message.get_content())[0]


def with_a_password(page, site, name, password=PASSWORD):
    page.context.clear_cookies()
    page.goto(f"{site.address}/sign-in/")
    expect(page.locator("[name=username]")).to_be_focused()
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(password)
    page.get_by_role("button", name="Sign in", exact=True).click()


def at_the_provider(page, who):
    expect(page.locator("input[name=sub]")).to_be_focused()
    page.locator("input[name=sub]").fill(who)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "/oauth2/" not in url)


def with_the_company(page, address, who):
    page.context.clear_cookies()
    page.goto(address)
    click(page, "Sign in with your company's account")
    at_the_provider(page, who)


def status_of(page, address):
    return page.request.get(address, max_redirects=0).status


def test_signing_in_gives_no_role_and_an_invitation_by_mail_does(page, company):
    module = f"{company.address}/m/m/"
    # Not even under the name of someone who has one.
    with_the_company(page, f"{company.address}/sign-in/", "ada@example.com")
    assert status_of(page, f"{module}cards/") == 404
    with_a_password(page, company, "ada")
    page.goto(f"{module}members/")
    page.get_by_label("Send it to").fill("cleo@example.com")
    page.keyboard.press("Enter")
    expect(page.get_by_text("on its way by e-mail")).to_be_visible()
    with_the_company(page, link_sent_to(company, "cleo@example.com"), "cleo@example.com")
    click(page, "Join")
    page.wait_for_url(f"{module}**")
    assert status_of(page, f"{module}cards/") == 200


def test_an_old_account_gets_an_address_a_company_link_and_a_second_factor(page, company):
    cards = f"{company.address}/m/m/cards/"
    with_a_password(page, company, "ben")
    page.goto(f"{company.address}/account/")
    assert_accessible(page)
    follow(page, "Add or change it")
    page.locator("input[type=email]").fill("ben@example.com")
    click(page, "Send a link")
    page.goto(link_sent_to(company, "ben@example.com"))
    click(page, "Confirm")

    page.goto(f"{company.address}/account/")
    follow(page, "Link your company's account")
    follow(page, "your company")
    click(page, "Continue")
    at_the_provider(page, "ben@example.com")
    with_the_company(page, f"{company.address}/sign-in/", "ben@example.com")
    assert status_of(page, cards) == 200

    page.goto(f"{company.address}/account/")
    follow(page, "Second factor")
    follow(page, "Activate")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Confirm")
    assert_accessible(page)
    secret = page.locator("#authenticator_secret").input_value()

    def enter_a_code():
        page.locator("[name=code]").fill(format_hotp_value(hotp_value(secret, int(time.time()) // 30)))
        page.keyboard.press("Enter")
        expect(page.locator("[name=code]")).to_have_count(0)

    enter_a_code()
    with_the_company(page, f"{company.address}/sign-in/", "ben@example.com")
    assert status_of(page, cards) == 302

    page.context.clear_cookies()
    page.goto(f"{company.address}/sign-in/")
    follow(page, "Forgot your password?")
    page.locator("input[type=email]").fill("ben@example.com")
    click(page, "Reset My Password")
    page.goto(link_sent_to(company, "ben@example.com"))
    for field in page.locator("input[type=password]").all():
        field.fill(f"{PASSWORD}-new")
    click(page, "Change Password")
    expect(page.get_by_text("Your password is now changed")).to_be_visible()
    with_a_password(page, company, "ben", f"{PASSWORD}-new")
    expect(page.locator("[name=code]")).to_be_visible()
    assert status_of(page, cards) == 302
    enter_a_code()
    assert status_of(page, cards) == 200


def test_a_provider_or_a_mail_server_that_is_down_is_named(browser, installation):
    # A refusal's status shows in the console, which the usual page would take for a fault.
    page = browser.new_page()
    nobody = f"127.0.0.1:{free_port()}"
    installation.env |= {
        "FACTDESK_MAIL_URL": f"smtp://{nobody}",
        "FACTDESK_OIDC_URL": f"http://{nobody}",
        "NO_PROXY": "127.0.0.1",
    }
    installation.json("user", "add", "ada", "--admin")
    installation.up(command=("serve", "web"))
    page.goto(f"{installation.address}/sign-in/")
    click(page, "Sign in with your company's account")
    expect(page.get_by_text("Your company's sign-in did not answer")).to_be_visible()

    with_a_password(page, installation, "ada")
    page.goto(f"{installation.address}/account/email/")
    page.locator("input[type=email]").fill("ada@example.com")
    click(page, "Send a link")
    expect(page.get_by_text("The mail server did not take the message")).to_be_visible()

    # To a stranger, an address with an account looks like one without.
    page.context.clear_cookies()
    for address in ("ada@example.com", "nobody@example.com"):
        page.goto(f"{installation.address}/account/password/reset/")
        page.locator("input[type=email]").fill(address)
        click(page, "Reset My Password")
        expect(page.get_by_text("If an account has that address")).to_be_visible()
    assert installation.log.read_text().count("The mail server did not take a message") == 2
    page.close()
