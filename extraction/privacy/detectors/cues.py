"""The words before and after a name that say whether it is a person's."""

import re

from extraction.privacy import lexicon

_RELATION = (
    "colleague|boss|manager|assistant|friend|wife|husband|partner|son|daughter|child|kid|mother|father|mum|mom|dad|"
    "brother|sister|uncle|aunt|cousin|neighbou?r|founders?|patient|nurse"
)
_SAYS = "said|says|asked|told|thinks|thought|wrote|replied|mentioned|reckons|wants|wanted|phoned|e-?mailed"


def _before(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words}) $", re.IGNORECASE)


def _after(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)


# After these, a word is a name even if it is also an ordinary word.
NAMING = _before(
    rf"\b(?:{'|'.join(lexicon.TITLES)})\.?|\b(?:my|his|her|your|first|last|full|maiden|given|family) name(?: is|'s)?:?"
    rf"|\bsurname(?: is)?:?|\bcall(?:s|ed)? (?:me|him|her)|\bnamed? (?:him|her)|\b(?:my|his|her) (?:{_RELATION}),?"
)
LABEL = _before(r"\b(?:owner|contact|name|attn|rep|assignee|author|candidate|caller|signed|from|to|cc):")
ASKING = _before(r"\b(?:ask|tell|ping|thanks|(?:spoke|speak|talk|talked) (?:to|with))")
# Beside these, it is a name unless it is an ordinary word.
BEFORE = _before(
    r"\b(?:thanks?|thank you|cheers|regards|sincerely|hi|hey|hello|dear|bye|morning|sorry|congrats|"
    r"ask(?:ed)?(?: for)?|tell|"
    r"told|ping(?:ed)?|cc|ring|phone|chase|nudge|loop in|met|meet|said|according to|(?:call|meeting|lunch|"
    r"1:1) with|i['’]m|i am|"
    r"(?:talk|talked|talking|speak|spoke|speaking|chat|check|follow up|sync) (?:to|with)|"
    rf"(?:written|signed|sung|said|reported) by|{_RELATION}|name(?: is)?)[,:]?"
)
AFTER = _after(
    rf",? (?:{_SAYS}|was born|is (?:on leave|off sick|on holiday|on vacation|out today))\b|"
    r", (?:he|she|can you|could you|do you)\b|"
    r"['’]s (?:e-?mail|phone|number|address|calendar|birthday|wife|husband|manager|boss|desk|laptop)\b"
)
SPEAKS = _after(r" (?:said|says|asked|thinks|wants|reckons|told)\b")
# What people do, which marks a given name that is also a word, such as Will or Hope.
ACTS = _after(
    rf" (?:{_SAYS}|agreed|promised|knows|lives(?! in)|and (?:i|me|myself)|"
    r"(?:will|can|is going to|has to|needs to) (?!be\b|have\b|not\b)[a-z]+|"
    r"(?:is|was) (?:covering|joining|leaving|chasing|handling|working|looking|taking|sending|waiting|away|off|from)|"
    r"(?:from|in) (?-i:[A-Z]\w+)(?: (?-i:[A-Z]\w+))? (?:will|can|needs|wants|said|says|asked|has))\b"
    r"|,? (?:can|could|would|will|do|did|are|have) you\b|, (?:please|can i|may i)\b"
)
# Things are in, on or used; people seldom are.
THING = _before(
    r"\b(?:in|into|inside|within|on|onto|at|via|use|uses|used|using|the|our|their|an?|out of|runs?|open|install\w*|"
    r"(?:migrat|mov|switch|upgrad|export|sync|log)\w* (?:\w+ )?(?:to|from|off)|works? for|company|tool|vendor)"
)
FIRM_BEFORE = _before(r"\b(?:account|company|vendor|supplier|client|employer|customer):|&")
FIRM_AFTER = _after(
    r" &|,? (?:inc|ltd|llc|llp|gmbh|plc)\b| (?:was|were) (?:founded|acquired|incorporated)| is (?:an?|the|our) "
    r"(?:[\w-]+ ){0,2}(?:company|agency|firm|vendor|supplier|tool|platform|start-?up|business|brand|provider|app)\b"
)
