"""Invented people, addresses, firms and other values, for the slots in the written passages."""

import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

import yaml
from faker import Faker

from extraction.privacy import screen

_LISTS = {
    name: [entry.strip() for entry in entries.split("|")]
    for name, entries in yaml.safe_load(Path(__file__).with_name("fillers.yaml").read_text()).items()
}
_ENGLISH = ["en_US", "en_US", "en_US", "en_GB", "en_GB", "en_AU", "en_CA", "en_NZ", "en_IE", "en_IN"]
_OTHERS = """de_DE de_AT de_CH fr_FR fr_CA fr_CH es_ES es_MX es_CO es_AR it_IT pt_BR pt_PT nl_NL nl_BE sv_SE da_DK
no_NO fi_FI pl_PL cs_CZ sk_SK hu_HU hr_HR sl_SI ro_RO id_ID ru_RU el_GR"""
_ADDRESS_LOCALES = [*_ENGLISH, *_OTHERS.split()]
_NAME_LOCALES = [*_ADDRESS_LOCALES, "is_IS", "et_EE", "lt_LT", "lv_LV", "tr_TR", "ga_IE", "tw_GH", "sw", "ru_RU"]
_NAME_FORMS = {
    "{0} {1}": 70,
    "{0} {2:.1}. {1}": 9,
    "{0} {2:.1} {1}": 4,
    "{1}, {0}": 3,
    "{0} {1}-{3}": 3,
    "{0} {2} {1}": 4,
    "{0:.1}. {1}": 3,
    "{0} {1:.1}.": 2,
    "{1} {0}": 2,
}


class Fillers:
    def __init__(self, seed: int) -> None:
        self.draw = random.Random(seed)
        self._faker = cache(lambda locale: _seeded(locale, seed))
        self._makers: dict[str, Callable[[], str]] = {
            "address": self._address,
            "street": self._street,
            "road": lambda: self._place().street_name(),
            "postcode": lambda: self._place().postcode(),
            "city": self._city,
            "country": lambda: self._faker("en_US").country(),
            "company": self._company,
            "tool": lambda: self.coined() if self.draw.random() < 0.15 else self.draw.choice(_LISTS["tool"]),
            "email": lambda: self._place().email(),
            "phone": lambda: self._place().phone_number() if self.draw.random() < 0.6 else self._digits(),
            "code": self._digits,
            "number": lambda: str(self.draw.randrange(10 ** self.draw.choice([1, 2, 2, 3, 4, 5, 7]))),
            "date": lambda: self._faker("en_US").date(
                self.draw.choice(["%d %B", "%B %d, %Y", "%Y-%m-%d", "%A", "%d/%m/%Y"])
            ),
        }

    def value(self, slot: str) -> str:
        return " ".join((self._makers[slot]() if slot in self._makers else self.draw.choice(_LISTS[slot])).split())

    def person(self) -> dict[str, str]:
        (first, last), (middle, other) = self._name(), self._name()
        form = self.draw.choices(list(_NAME_FORMS), list(_NAME_FORMS.values()))[0]
        number = self.draw.randrange(100)
        handles = [first[0] + last, f"{first}.{last}", f"{first}_{last[0]}{number}", f"{first}-{last}", first + last]
        handle = self.draw.choice(handles).lower().replace(" ", "")
        return {"name": form.format(first, last, middle, other), "first": first, "last": last, "handle": handle}

    def _name(self) -> tuple[str, str]:
        faker, share = self._faker(self.draw.choice(_NAME_LOCALES)), self.draw.random()
        first, last = faker.first_name(), faker.last_name()
        if share < 0.15:
            first, last = self.value("first"), self.value("last")
        elif share < 0.2:
            japanese = self._faker("ja_JP")
            first, last = japanese.first_romanized_name(), japanese.last_romanized_name()
        first = self.value("word_first") if self.draw.random() < 0.04 else first
        return first, self.value("word_last") if self.draw.random() < 0.08 else last

    def _place(self) -> Faker:
        return self._faker(self.draw.choice(_ADDRESS_LOCALES))

    def _city(self) -> str:
        city = self._place().city()
        return city.upper() if self.draw.random() < 0.12 else city

    def _street(self) -> str:
        street = self._place().street_address()
        # A flat's number may stand before it, or after.
        before = f"{self.draw.randrange(1, 10 ** self.draw.randrange(2, 6))} " if self.draw.random() < 0.2 else ""
        return before + street + (f" {self._faker('en_US').secondary_address()}" if self.draw.random() < 0.15 else "")

    def _address(self) -> str:
        lines = self._place().address().splitlines()
        if self.draw.random() < 0.4:
            rest = [self.value("postcode"), *[self.value("country")] * (self.draw.random() < 0.5)]
            self.draw.shuffle(rest)
            lines = [self._street(), self._city(), *rest]
        return self.draw.choice([", ", ", ", " "]).join(lines)

    def _digits(self) -> str:
        sizes = self.draw.choice(
            [(8,), (10,), (11,), (3, 4), (2, 3, 3), (3, 3, 3), (2, 2, 2, 2), (3, 3, 4), (4, 4), (4, 6)]
        )
        return self.draw.choice("   --.").join(f"{self.draw.randrange(10**size):0{size}}" for size in sizes)

    def _company(self) -> str:
        share = self.draw.random()
        if share < 0.1:
            return self.coined()
        if share < 0.72:
            name = self.draw.choice(_LISTS["company" if share < 0.62 else "tool"])
            # Too many firms that are a person's full name would teach it to doubt every full name.
            is_rare = len(name.split()) == 2 and screen.suspects_a_name(name)
            return self._company() if is_rare and self.draw.random() < 0.75 else name
        name: str = (self._faker("en_US") if share < 0.92 else self._place()).company()
        # The same goes for "Hale, Orr and Pike", which is more often three people.
        return self._company() if " and " in name and self.draw.random() < 0.5 else name

    def coined(self) -> str:
        """A brand that the model has never seen, from the start of one and the end of another."""
        start, end = (max(self.draw.choice(_LISTS["tool"]).split(), key=len) for _ in range(2))
        return start[: max(3, len(start) // 2)] + end[len(end) // 2 :].lower()


def _seeded(locale: str, seed: int) -> Faker:
    faker = Faker(locale, use_weighting=False)
    faker.seed_instance(seed)
    return faker
