"""Which words of what an admin typed are pointed out as perhaps the person's."""

import pytest

from extraction.privacy.wanted import Wanted

TEXT = "Rafael of Quillmoor, for example, saw Okonjo on LinkedIn, over https and www."


@pytest.mark.parametrize(
    ("spellings", "parts"),
    [
        (["Rafael Okonjo"], ["Okonjo", "Rafael"]),
        (["rafael@quillmoor.example"], ["rafael"]),
        (["@rafael.okonjo"], ["okonjo", "rafael"]),
        (["https://www.linkedin.example/in/rafael-okonjo"], ["okonjo", "rafael"]),
        (["Rafael Okonjo", "rafael.okonjo@quillmoor.example"], ["Okonjo", "Rafael"]),
        (["Rafael Okonjo", "Rafael"], ["Okonjo"]),
    ],
)
def test_each_word_of_the_name_is_pointed_out_once_and_no_word_of_a_host(spellings, parts):
    assert [word for word, part in Wanted(spellings).parts.items() if part.is_in(TEXT)] == parts
