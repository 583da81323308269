"""A document's own banner, such as CONFIDENTIAL."""

import re

from extraction.segments import Document
from ontology.sensitivity import Sensitivity

_LEVELS = "public|internal|confidential|restricted|secret"
_LABELLED = re.compile(
    r"(?:classification|sensitivity|confidentiality)(?: level)?\s*[:=]\s*[\"']?(\w[\w -]{0,30})", re.I
)
_BANNER = re.compile(
    rf"\W*(?:(?:strictly|highly|company|top|(?:private|privileged|proprietary) (?:and|&)) )?({_LEVELS})"
    r"(?: information| document| use only| and proprietary)?\s*(?:$|[-–—:|.!\]*)])",
    re.IGNORECASE,
)
_SHOUTED = re.compile(r"(?<!NOT )(?<!NON-)\b(CONFIDENTIAL|RESTRICTED)\b")


def marking(document: Document) -> Sensitivity | None:
    levels = []
    for segment in (*document.segments[:12], *document.segments[-4:]):
        if segment.kind in ("row", "header"):
            continue
        if labelled := _LABELLED.match(segment.text):
            named = re.search(_LEVELS, labelled[1], re.IGNORECASE)
            levels.append(Sensitivity.from_label(named[0] if named else labelled[1]))
        elif banner := _BANNER.match(segment.text) or _SHOUTED.search(segment.text[:200]):
            levels.append(Sensitivity.from_label(banner[1]))
    return max(levels, default=None)
