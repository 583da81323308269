"""E-mail: invitations and digests. A digest says what waits and where, and holds no word of a source or a card."""

import datetime
import logging
import smtplib
from collections import Counter

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import timezone

from ontology.access import Access, access_of, modules_of
from ontology.errors import Refusal
from ontology.models import User
from review.models import Notice
from review.team import notices

BETWEEN_DIGESTS = datetime.timedelta(hours=24)

logger = logging.getLogger(__name__)


def send_invitation(access: Access, address: str, link: str) -> None:
    text = f"{access.member} invites you to {access.module} on Factdesk. The link works once, and lasts a week."
    try:
        send_mail("An invitation to Factdesk", f"{text}\n\n{link}\n", None, [address])
    except (OSError, smtplib.SMTPException) as error:
        raise Refusal("The mail server did not take the invitation. Send the link yourself.") from error


def send_digests() -> None:
    """Only to an address that its owner has confirmed."""
    addresses = EmailAddress.objects.filter(verified=True, primary=True, user__is_active=True, user__wants_digest=True)
    for address in addresses.select_related("user") if settings.HAS_MAIL else ():
        if not Notice.objects.filter(user=address.user, mailed__gt=timezone.now() - BETWEEN_DIGESTS).exists():
            _send_digest(address.user, address.email)


def _send_digest(user: User, address: str) -> None:
    lines, told = list[str](), list[int]()
    for access in filter(None, (access_of(user, module) for module in modules_of(user))):
        if fresh := list(notices.visible(access).filter(is_read=False, mailed=None)):
            lines += [str(access.module), *(f"- {kind}: {count}" for kind, count in Counter(map(str, fresh)).items())]
            lines += [f"{settings.PUBLIC_URL}{reverse('inbox', args=[access.module.slug])}", ""]
            told += [notice.pk for notice in fresh]
    # Claimed first, so that two workers send one.
    if not Notice.objects.filter(pk__in=told, mailed=None).update(mailed=timezone.now()):
        return
    lines.append(f"To stop these: {settings.PUBLIC_URL}{reverse('profile')}")
    try:
        send_mail("What waits for you in Factdesk", "\n".join(lines), None, [address])
    except (OSError, smtplib.SMTPException) as error:
        Notice.objects.filter(pk__in=told).update(mailed=None)
        logger.warning("A digest could not be sent (%s). It is tried again.", type(error).__name__)
