"""Creates modules and their members."""

import re

from django.db import IntegrityError, transaction

from ontology import vocabulary
from ontology.errors import Refusal
from ontology.models import Module


def create_module(*, slug: str, name: str = "", vocabulary_name: str = "business", vocabulary_file: str = "") -> Module:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", slug):
        raise Refusal("A module's short name has up to 60 small letters, digits and hyphens, such as sales-ops.")
    if vocabulary_file:
        vocabulary_name = vocabulary.parse(vocabulary_file).name
    elif vocabulary_name not in vocabulary.BUILT_IN:
        raise Refusal(f"There is no vocabulary “{vocabulary_name}”. Choose {', '.join(vocabulary.BUILT_IN)} or a file.")
    try:
        with transaction.atomic():
            return Module.objects.create(
                slug=slug,
                name=name or slug.replace("-", " ").capitalize(),
                vocabulary_name=vocabulary_name,
                vocabulary_file=vocabulary_file,
            )
    except IntegrityError:
        raise Refusal(f"There is already a module “{slug}”.") from None


def module_named(slug: str) -> Module:
    module = Module.objects.filter(slug=slug).first()
    if module is None:
        raise Refusal(f"There is no module “{slug}”. Make it with: factdesk module create {slug}")
    return module
