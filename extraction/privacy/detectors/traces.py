"""What gives a person away without naming them: where they are on a map, and their page on a site.

A firm has these too, so they are hidden in a source, but not refused in what a person types or imports.
"""

import re
from collections.abc import Iterator

from extraction.privacy import dictionary, lexicon
from extraction.privacy.hits import Hit

_DEGREES = r"\d{1,3}(?:\.\d+)? ?°(?: ?\d\d?(?:\.\d+)? ?['′’](?: ?\d\d?(?:\.\d+)? ?(?:[\"″”]|''))?)? ?"
_PLACE = re.compile(
    r"(?:https?://)?(?:www\.)?(?:maps\.(?:google|apple)\.[a-z.]{2,6}|google\.[a-z.]{2,6}/maps|maps\.app\.goo\.gl|"
    r"goo\.gl/maps|w3w\.co|what3words\.com|(?:ul\.)?waze\.com/ul|foursquare\.com/v)[/?]\S*[\w/]"
    r"|(?<![\w.$€£])-?[1-8]?\d\.\d{4,}(?:[,;/]|%2C|,? (?:and )?|,? ?&?m?(?:lon|lng|long|longitude)\b\"?[:= ]) ?"
    r"-?1?\d?\d\.\d{4,}(?![\w%]|\.\d)"
    rf"|{_DEGREES}[NS][,+ ]{{0,2}}{_DEGREES}[EWO]\b"
    r"|\b(?:lat|latitude|lon|lng|longitude)\"?[:=] ?-?\d{1,3}\.\d{4,}"
)
_PAGE = re.compile(
    r"(?<![\w.-])(?:https?://)?(?:www\.|m\.|mobile\.)?(?:"
    # On the first two, a longer address is that of a project.
    r"(?:github|gitlab)\.com/(?P<coder>[\w.-]*\w)/?(?![\w/-]|\.\w)"
    r"|(?:(?:twitter|x|instagram|calendly|cal|dribbble|fb)\.com/|(?:keybase\.io|behance\.net|about\.me|linktr\.ee|m\.me)/"
    r"|(?:tiktok|medium|youtube)\.com/@|threads\.(?:net|com)/@|mastodon\.\w+/@|bsky\.app/profile/|reddit\.com/u(?:ser)?/"
    r"|xing\.com/profile/|discord(?:app)?\.com/users/|stackoverflow\.com/users/|[\w-]{1,60}\.slack\.com/team/"
    r"|(?:\w\w\.)?linkedin\.com/pub/)(?P<name>[\w.-]*\w)(?:/\S*\w)?/?)",
    re.IGNORECASE,
)


def places(text: str) -> Iterator[Hit]:
    for match in _PLACE.finditer(text) if re.search(r"\d\.\d{4}|°|/", text) else ():
        # Two shares, such as 0.1234, 0.5678, are no place that anybody is at.
        if len(re.findall(r"(?<![\d.])0\.\d{4}", match[0])) < 2:
            yield Hit(*match.span(), "ADDRESS")


def pages(text: str) -> Iterator[Hit]:
    for match in _PAGE.finditer(text) if "/" in text else ():
        name = (match["coder"] or match["name"]).lower()
        words = lexicon.LETTERS.findall(name)
        is_a_firms = any(word in lexicon.TOOLS or word in ("org", "com", "inc", "hq", "labs") for word in words)
        if not is_a_firms and not (dictionary.is_ordinary(name) and not lexicon.is_listed(name)):
            yield Hit(*match.span(), "PROFILE")
