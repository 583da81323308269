"""Tells ordinary English words from names, with the word index that the language model carries."""

from functools import cache, lru_cache

from extraction.nlp.language import english
from extraction.privacy import lexicon

_ENDINGS = {
    "noun": (("s", ""), ("es", ""), ("ies", "y")),
    "verb": (("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ied", "y")),
    "adj": (("er", ""), ("est", "")),
}


@lru_cache(maxsize=100_000)
def is_word(word: str) -> bool:
    """Whether a folded word is in the dictionary at all. Many famous names are."""
    return is_everyday(word) or word in _index()["noun"] or _is_inflected(word)


@lru_cache(maxsize=100_000)
def is_ordinary(word: str) -> bool:
    """Whether a folded word is likelier a word than a name. "will" and "mark" are; "maria" is not."""
    return is_everyday(word) or (is_word(word) and word not in lexicon.given_names())


def is_noun(word: str) -> bool:
    return word in _index()["noun"]


def is_function_word(word: str) -> bool:
    return word in english().Defaults.stop_words


def is_everyday(word: str) -> bool:
    listed = word in lexicon.EVERYDAY or word in lexicon.ROLES or is_function_word(word)
    return listed or any(word in _index()[part] for part in ("verb", "adj", "adv"))


def _is_inflected(word: str) -> bool:
    return word in _index()["irregular"] or any(
        word.endswith(ending) and len(word) > len(ending) + 2 and word.removesuffix(ending) + base in _index()[part]
        for part, endings in _ENDINGS.items()
        for ending, base in endings
    )


@cache
def _index() -> dict[str, frozenset[str]]:
    tables = english().get_pipe("lemmatizer").lookups  # type: ignore[attr-defined]
    parts = ("noun", "verb", "adj", "adv")
    irregular = frozenset(word for part in parts for word in tables.get_table("lemma_exc")[part])
    return {"irregular": irregular} | {part: frozenset(tables.get_table("lemma_index")[part]) for part in parts}
