import datetime
import re

import pytest

from extraction.readers import Options, limits, read
from ontology.errors import Refusal
from tests.extraction.readers import files
from tests.extraction.readers.samples import BINARIES, TEXTS

SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
}


def reading(data, **options):
    document = read(data, Options(**options))
    return document.format, [(each.locator, each.lines, each.speaker, each.text) for each in document.segments]


def rows(text, encoding="utf-8", **options):
    segments = read(text.encode(encoding), Options(**options)).segments
    return [[each.cell(at) for at in range(len(each.cells))] for each in segments if each.cells]


@pytest.mark.parametrize("name", TEXTS)
def test_a_text_format_reads_the_same_however_it_was_saved(name):
    text, *expected = TEXTS[name]
    for way, save in SAVED_AS.items():
        found, segments = reading(save(text))
        # A line break inside a cell is kept as it was saved.
        assert [found, [(*each[:3], re.sub(r"\r\n?", "\n", each[3])) for each in segments]] == expected, way


@pytest.mark.parametrize("name", BINARIES)
def test_a_binary_format_is_known_by_its_content(name):
    data, *expected = BINARIES[name]
    assert reading(data) == tuple(expected)


@pytest.mark.parametrize(
    "text",
    [
        "Deal;Amount\nDépôt;1,5\n",
        "Deal\tAmount\nDépôt\t1,5\n",
        "sep=|\nDeal|Amount\nDépôt|1,5\n",
        'Open pipeline\nAs of 2026-03-14\n\nDeal,Amount\n,\nDépôt,"1,5"\n\nGrand Totals (1 record)\n',
        'Deal, Amount,\nDépôt, "1,5",\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_table_is_found_whatever_surrounds_or_separates_it(text, encoding):
    assert rows(text, encoding) == [["Deal", "Amount"], ["Dépôt", "1,5"]]


@pytest.mark.parametrize(
    "text", ['```json\n[{"a": "1,]"}]\n```', '// export\n[{"a": "1,]",},]', '# log\n{"a": "1,]"}\n{}']
)
def test_json_is_read_after_being_pasted_or_edited(text):
    assert rows(text) == [["a"], ["1,]"]]


def test_terminal_colours_are_not_text():
    assert read(b"\x1b[32mAda Okoro: Hello.\x1b[0m").segments[0].speaker == "Ada Okoro"


def test_quotes_line_breaks_and_empty_cells_are_kept():
    text = 'a,b,c\n1,"say ""no"", twice",\n"two\r\nlines","",{"k": 1}\n'
    assert rows(text)[1:] == [["1", 'say "no", twice', ""], ["two\r\nlines", "", '{"k": 1}']]


@pytest.mark.parametrize(
    ("cell", "encoding"),
    [
        ("Dodávka čerpadel pro řízení skladu", "cp1250"),
        ("Erőmű karbantartási szerződés", "cp1250"),
        ("Usine à gaz, offre envoyée", "cp1252"),
        ("São João da Conceição", "cp1252"),
    ],
)
def test_neighbouring_code_pages_are_told_apart(cell, encoding):
    assert rows(f"Deal;Amount\n{cell};15\n", encoding)[1] == [cell, "15"]


def test_an_assumed_encoding_is_said_and_can_be_changed():
    data = "Сделка;Стадия\nПоставка оборудования;Переговоры\n".encode("cp1251")
    assert "windows-1251" in read(data).warnings[0]
    assert read(data).segments[1].cell(1) == "Переговоры"
    assert read(data, Options(encoding="koi8_r")).segments[1].cell(1) != "Переговоры"


@pytest.mark.parametrize(
    ("dates", "order", "last", "warns"),
    [
        (["03/04/26", "13/04/26"], "", (4, 13), False),
        (["03/04/26", "04/13/26"], "", (4, 13), False),
        (["12/01/26", "01/02/26"], "", (2, 1), False),
        (["2026-04-03"], "", (4, 3), False),
        (["03/04/26"], "", (4, 3), True),
        (["03/04/26"], "mdy", (3, 4), False),
    ],
)
def test_a_chats_date_order_is_chosen_once_and_a_guess_is_said(dates, order, last, warns):
    document = read("".join(f"{date}, 14:10 - Ada: hello\n" for date in dates).encode(), Options(date_order=order))
    assert (document.date, bool(document.warnings)) == (datetime.date(2026, *last), warns)


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        (b"WEBVTT\n\n00:0x.000 --> 00:02.000\nLost.\n\n00:03.000 --> 00:04.000\nKept.\n", "Line 3"),
        (b'a,b\n1,"open\n2,Kept.\n3,x\n', "Row 2"),
        (b"a,b\n1,2,3,4\n2,Kept.\n3,x\n", "Row 2"),
        (b'{"a": "x"}\n{"a": \n{"a": "Kept."}\n', "Line 2"),
        (files.pdf([], ["Kept."]), "Page 1"),
        (
            files.zipped({"ops/2026-03-13.json": "[{", "ops/2026-03-14.json": '[{"ts": "1.0", "text": "Kept."}]'}),
            "2026-03-13",
        ),
    ],
)
def test_one_bad_part_is_skipped_and_reported(data, warning):
    document = read(data)
    assert warning in document.warnings[0]
    assert any("Kept." in each.text for each in document.segments)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "no text"),
        (b"WEBVTT\n", "no text"),
        (files.pdf([]), "scan"),
        (files.pdf(["x"], encrypted=True), "encrypted"),
        (files.pdf(["x"])[:60], "truncated"),
        (BINARIES["xlsx"][0][:200], "truncated"),
        (BINARIES["sqlite"][0][:5000], "truncated"),
        (TEXTS["telegram"][0][:-30].encode(), "truncated"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (b"\x89PNG\r\n", "picture"),
        (b"\0\0\0 ftypM4A ", "recording"),
        (files.zipped({"a.txt": "a", "b.txt": "b"}), "2 files"),
        (files.zipped({"inner.zip": files.zipped({"a.txt": "a"})}), "another archive"),
        (b"[" * 5 + b'{"a":' * 100_000, "nested"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, "nested"),
        (b"<div>" * 5000 + b"deep", "nested"),
        (b"x" * (limits.MAX_LINE + 1), "longer than"),
        (files.xlsx({"S": {"A1": "a", "XFD1048576": "far"}}), "more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("limit", "data"),
    [
        ("MAX_BYTES", b"x" * 2000),
        ("MAX_RECORDS", b"a,b\n" + b"1,2\n" * 2000),
        ("MAX_EXPANDED", files.zipped({"a": "0" * 2000})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, data):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(Refusal, match=r"more than|larger than"):
        read(data)


@pytest.mark.parametrize(
    ("text", "is_table"),
    [
        ("Weekly sync, 3 March 2026\nPresent: Ida, Bo, Cy\n\n- Legal owns contracts.\n- Sales uses Looker.\n", False),
        ("Weekly sync, March\n- Legal owns contracts, for now\n- Sales uses Looker, mostly\n", False),
        ("Weekly sync,\xa0March\nPresent: Ida,\xa0Bo\n\n- Legal owns contracts.\n- Sales uses Looker.\n", False),
        ("Kiln report\nid, fuel\nk1, gas\nk2, wood\nEnd of report\n", True),
    ],
)
def test_notes_with_a_few_commas_are_no_table(text, is_table):
    assert (read(text.encode()).kind == "table") is is_table


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("# Leave\n\n## Questions\n\nQ: Who approves?\nA: A manager.\nQ: How long?\nA: A week.\n", "document"),
        ("## Yield\n\nShare sold.\nOwner: Sales\n\n## Waste\n\nShare lost.\nOwner: Stores\n", "document"),
        (
            "## Stages\n\n* **Beta**: Early.\n* **Live**: Sold.\n\n## Apps\n\n* **Beta**: Soon.\n* **Live**: Out.\n",
            "document",
        ),
        (
            "---\ntitle: Remote\n---\n\nHome,or away\nCall,or write\n## Hours\nEarly,or late\nHere,or there\n",
            "document",
        ),
        ("# Weekly\n\n## Transcript\n\nAda Okoro: Hello.\nBo Lind: Hi.\nAda Okoro: Shall we?\n", "transcript"),
        ('id,notes\n1,"Plan\n## Next\nCall"\n2,None\n', "table"),
    ],
)
def test_a_page_with_repeated_labels_or_commas_is_still_a_page(text, kind):
    assert read(text.encode()).kind == kind
