"""What a file shows is what is read, and what is left out is counted."""

import io

import pytest
import xlwt

from extraction.readers import Options, limits, read
from extraction.tables import table_files
from extraction.tables.spec import Selection
from ontology.errors import Refusal
from tests.extraction.readers import files

OWNERS = ["Team | Work", "Glazing | Mixing", "Glazing | Dipping", "Firing | Loading"]


def texts(data, **options):
    return [each.text for each in read(data.encode() if isinstance(data, str) else data, Options(**options)).segments]


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t xml:space='preserve'>{text}</w:t></w:r>"


def cooling(middle, **options):
    return files.word_xml(f"<w:p>{run('Cool for ')}{middle}{run('6 hours.')}</w:p>", **options)


def cell(at, text, style=0):
    if isinstance(text, str):
        return f'<c r="{at}" s="{style}" t="inlineStr"><is><t>{text}</t></is></c>'
    return f'<c r="{at}" s="{style}"><v>{text}</v></c>'


def ods_row(*cells):
    """A cell is its text, or its attributes and its text. None is one that a merged cell covers."""
    parts = []
    for given in cells:
        attributes, text = given if isinstance(given, tuple) else ("", given)
        attributes += "" if "value-type" in attributes else ' office:value-type="string"'
        filled = f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"
        parts.append(filled if text else "<table:covered-table-cell/>")
    return f"<table:table-row>{''.join(parts)}</table:table-row>"


STRUCK = {
    "s": "<p>Cool for <s>1</s>6 hours.</p>",
    "del": "<p>Cool for <del><b>1</b>2</del><ins>6</ins> hours.</p>",
    "strike": "<p>Cool for <strike>1</strike>6 hours.</p>",
    "a style": "<p>Cool for <span style='TEXT-DECORATION: underline line-through'>1</span>6 hours.</p>",
    "a class": "<style>.c1{color:red}.c2,.c3{text-decoration:line-through}</style><p class=c1>Cool for <i class='c1 c3'>1</i>6 hours.",
    "markdown": "Cool for ~~1~~6 hours.",
    "a tag in markdown": "**Cool** for <del>1</del>6 hours.",
    "word": cooling(run("1", "<w:strike/>")),
    "twice in word": cooling(run("1", "<w:dstrike w:val='true'/>")),
    "a style in word": cooling(
        run("1", "<w:rStyle w:val='Gone'/>"), styles="<w:style w:styleId='Gone'><w:rPr><w:strike/></w:rPr></w:style>"
    ),
    "an inherited style in word": cooling(
        run("1", "<w:rStyle w:val='Old'/>"),
        styles="<w:style w:styleId='Gone'><w:rPr><w:strike/></w:rPr></w:style><w:style w:styleId='Old'><w:basedOn w:val='Gone'/></w:style>",
    ),
    "a nested selector": "<style>@import url(a);p.old b{text-decoration:line-through}</style><p class=old>Cool for <b>1</b>6 hours.",
    "a style in markdown": "**Cool** for <span style='text-decoration:line-through'><span>1</span>2</span>6 hours.",
    "a block in markdown": "<del>\n\nCool for 12 hours.\n\n</del>\n\n# Cool for 6 hours.",
    "google chat": '{"messages": [{"creator": {"name": "A"}, "text": "Cool for 🔥16 hours.", "annotations": [{"start_index": 9, "length": 3, "format_metadata": {"format_type": "STRIKE"}}]}]}',
    "tracked": cooling("<w:del><w:r><w:tab/><w:delText>1</w:delText></w:r></w:del>"),
    "strict word": cooling(run("1", "<w:strike/>"), namespace="http://purl.oclc.org/ooxml/wordprocessingml/main"),
    "slack": '[{"type": "message", "ts": "1.0", "text": "Cool for ~12~ 6 hours."}]',
    "whatsapp": "2026-03-04, 10:00 - Ada: Cool for ~12~ 6 hours.",
    "telegram": '{"messages": [{"from": "A", "text": ["Cool for ", {"type": "strikethrough", "text": "1"}, "6 hours."]}]}',
}


@pytest.mark.parametrize("way", STRUCK)
def test_struck_out_words_are_left_out_and_counted(way):
    data = STRUCK[way]
    document = read(data.encode() if isinstance(data, str) else data)
    assert [each.text for each in document.segments] == ["Cool for 6 hours."]
    assert [warning.endswith(": 1 passage.") for warning in document.warnings] == [True]


def test_what_only_looks_struck_stands():
    assert texts(cooling(run("1", "<w:strike w:val='0'/>"))) == ["Cool for 16 hours."]
    assert texts(cooling(run("1", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"))) == ["Cool for 16 hours."]
    assert texts("2026-03-04, 10:00 - Ada: It takes ~5 to ~10 days.") == ["It takes ~5 to ~10 days."]


def test_lines_keep_their_numbers_after_a_struck_block():
    (segment,) = read(b"<div><del><p>Old\nrule</p>\n</del>\n<p>New rule</p>").segments
    assert segment.lines == (4, 4)


def test_a_workbook_is_read_as_it_shows():
    rows = (
        f"<row>{cell('A1', 'Loss')}{cell('B1', 'Fine')}{cell('C1', 'Printed')}{cell('D1', 'Old')}{cell('E1', 'Hours')}</row>"
        f"<row>{cell('A2', 0.35, 1)}{cell('B2', 0.072, 4)}{cell('C2', 35, 3)}{cell('D2', 'Gas', 2)}"
        '<c r="E2" t="s"><v>0</v></c></row>'
    )
    data = files.styled_xlsx(rows, shared="<si><r><rPr><strike/></rPr><t>1</t></r><r><t>6</t></r></si>")
    assert texts(data)[2] == "35% | 7.2% | 35% |  | 6"
    assert "struck out: 2 passages" in read(data).warnings[0]
    struck = "<style:style style:name='s'><style:text-properties style:text-line-through-style='solid'/></style:style>"
    shown = (
        ('office:value-type="percentage" office:value="0.35"', "35%"),
        "<text:span text:style-name='s'>1</text:span>6",
    )
    assert texts(files.ods_xml(ods_row("Loss", "Hours") + ods_row(*shown), struck))[2] == "35% | 6"


def test_an_old_workbook_is_read_as_it_shows():
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Plan")
    for column, heading in enumerate(["Team", "Loss", "Fuel"]):
        sheet.write(0, column, heading)
    sheet.write_merge(1, 2, 0, 0, "Glazing")
    sheet.write(1, 1, 0.35, xlwt.easyxf(num_format_str="0%"))
    sheet.write(1, 2, "Gas", xlwt.easyxf("font: struck_out on"))
    sheet.write(2, 1, 0.5)
    book.save(data)
    assert texts(data.getvalue())[2:] == ["Glazing | 35% | ", "Glazing | 0.5 | "]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_left_out_and_counted_unless_it_is_named(state):
    data = files.styled_xlsx(f"<row>{cell('A1', 'Kiln')}{cell('B1', 'Fuel')}</row>", sheets=state)
    assert texts(data) == ["Plan", "Kiln | Fuel"]
    assert read(data).warnings == ("Left out, as hidden in the workbook: 1 sheet.",)
    assert table_files.read(data, Selection()).columns == ["Kiln", "Fuel"]
    assert table_files.read(data, Selection(table="Pay")).columns == ["Band", "Pay"]


def word_row(*cells):
    filled = (f"<w:tc><w:tcPr>{merge}</w:tcPr><w:p>{run(text)}</w:p></w:tc>" for text, merge in cells)
    return f"<w:tr>{''.join(filled)}</w:tr>"


HTML_TABLE = (
    "<table><tr><th>Team<th>Work<tr><td rowspan=2>Glazing<td>Mixing<tr><td>Dipping<tr><td>Firing<td>Loading</table>"
)
MERGED = {
    "html": HTML_TABLE,
    "markdown": f"# Teams\n\n{HTML_TABLE}\n",
    "word": files.word_xml(
        "<w:tbl>"
        + word_row(("Team", ""), ("Work", ""))
        + word_row(("Glazing", "<w:vMerge w:val='restart'/>"), ("Mixing", ""))
        + word_row(("", "<w:vMerge/>"), ("Dipping", ""))
        + word_row(("Firing", ""), ("Loading", ""))
        + "</w:tbl>"
    ),
    "xlsx": files.styled_xlsx(
        f"<row>{cell('B2', 'Team')}{cell('C2', 'Work')}{cell('B3', 'Glazing')}{cell('C3', 'Mixing')}"
        f"{cell('C4', 'Dipping')}{cell('B5', 'Firing')}{cell('C5', 'Loading')}</row>",
        after='<mergeCells><mergeCell ref="B3:B4"/></mergeCells>',
    ),
    "ods": files.ods_xml(
        ods_row("Team", "Work")
        + ods_row(('table:number-rows-spanned="2"', "Glazing"), "Mixing")
        + ods_row(None, "Dipping")
        + ods_row("Firing", "Loading")
    ),
}


@pytest.mark.parametrize("kind", MERGED)
def test_a_merged_cell_stands_in_each_of_its_rows(kind):
    assert texts(MERGED[kind])[-4:] == OWNERS


def test_merged_cells_keep_their_columns_wherever_they_stand():
    table = "<table><tr><td>a<td>b<td>c<td>d<tr><td>1<td rowspan=2 colspan=2>M<td rowspan=9>Z<tr><td>2</table>"
    assert texts(table)[1:] == ["1 | M |  | Z", "2 | M |  | Z"]


def test_a_header_over_two_rows_is_one():
    page = "<table><tr><td colspan=9>Prices<tr><th rowspan=2>Kiln<th colspan=2>Price<tr><th>Day<th>Week\n\n<tr><td>Gas<td>1<td>5<tr><td colspan=9>Sold out</table>"
    for data in (page, f"# Kilns\n\n{page}"):
        assert texts(data)[-4:] == ["Prices", "Kiln | Price Day | Price Week", "Gas | 1 | 5", "Sold out |  | "]
    cells = [("A1", "Kiln"), ("B1", "Price"), ("B2", "Day"), ("C2", "Week"), ("A3", "Gas"), ("B3", 1), ("C3", 5)]
    rows = f"<row>{''.join(cell(*each) for each in cells)}</row>"
    book = files.styled_xlsx(rows, after='<mergeCells><mergeCell ref="B1:C1"/></mergeCells>')
    assert texts(book)[1:] == ["Kiln | Price Day | Price Week", "Gas | 1 | 5"]


def test_a_merged_cell_cannot_make_a_small_file_huge(monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXPANDED", 10_000)
    with pytest.raises(Refusal, match="of text"):
        texts(f"<table><tr><td>a<td>b<tr><td rowspan=0>{'x' * 500}<td>1{'<tr><td>2' * 50}</table>")


@pytest.mark.parametrize(
    ("pages", "whole"),
    [
        ([["Billing sends the in-", "voices."]], "Billing sends the invoices."),
        ([["Billing sends the in-"], ["voices."]], "Billing sends the invoices."),
        (
            [["Billing keeps the pay-", "roll and the cross-", "training plan."]],
            "Billing keeps the payroll and the cross-training plan.",
        ),
        ([["It covers pre-", "and post-sales work."]], "It covers pre- and post-sales work."),
        ([["It is a long-", "term lease of 10-", "15 years."]], "It is a long-term lease of 10-15 years."),
        ([["Use Fernhol-", "low for that."]], "Use Fernhollow for that."),
    ],
)
def test_a_word_that_a_pdf_breaks_is_whole_again(pages, whole):
    assert texts(files.pdf(*pages)) == [whole]


ASKED = "On Mon, 9 Mar 2026, Bram Veldt <b@example.com> wrote:"
OUTLOOK = "From: Bram Veldt\nSent: Monday\nTo: Ada\n\nWho fires?"
REPLIES = {
    "below": (f"{ASKED}\n> Who fires?\n\nWe fire.\n", "plain"),
    "between": (f"{ASKED}\n> Who fires?\nWe fire.\n> And who glazes?\n", "plain"),
    "below a signature": (f"-- \nAda, Kilns\n\n{ASKED}\n> Who fires?\n\nWe fire.\n", "plain"),
    "above Outlook's history": (f"We fire.\n\n{'_' * 32}\n{OUTLOOK}", "plain"),
    "above an unmarked quotation": (f"We fire.\n\n{ASKED}\n\nWho fires?", "plain"),
    "between in Gmail": (
        f"<div class=gmail_quote><div class=gmail_attr>{ASKED.replace('<', '&lt;')}</div>"
        "<blockquote class=gmail_quote>Who fires?</blockquote><div>We fire.</div>"
        "<blockquote class=gmail_quote>And who glazes?</blockquote></div>",
        "html",
    ),
    "above Outlook's history in HTML": (
        "<p>We fire.</p><hr><div><b>From:</b> Bram<br><b>Sent:</b> Monday</div><p>Who fires?</p>",
        "html",
    ),
}


@pytest.mark.parametrize("place", REPLIES)
def test_a_reply_is_read_wherever_it_stands_and_what_it_quotes_is_counted(place):
    document = read(files.mail(*REPLIES[place]))
    assert [(each.speaker, each.text) for each in document.segments[1:]] == [("Ada Okoro", "We fire.")]
    assert any("quoted from earlier messages" in warning for warning in document.warnings)


@pytest.mark.parametrize("rule", ["_" * 30, "-" * 30, "=====", "--"])
def test_what_follows_a_ruled_line_is_read(rule):
    assert texts(files.mail(f"Notes:\n\n{rule}\nGlazing owns the dipping tanks.\n"))[-1].startswith("Glazing owns")


def test_a_first_message_quotes_nothing():
    body = "On Monday the auditor wrote to us:\n\n> 500 euros: Finance signs."
    assert texts(files.mail(body, subject="Limits"))[1:] == body.split("\n\n")


def test_answers_inside_unmarked_history_are_read_without_a_speaker():
    document = read(files.mail(f"My answers are below, in red.\n\n{OUTLOOK} We do."))
    assert (document.segments[-1].speaker, document.segments[-1].text) == ("", "Who fires? We do.")
    assert "Who wrote which part is unknown" in document.warnings[0]


def test_a_quotation_that_is_no_earlier_message_is_read():
    assert texts(files.mail("<p>The rule:</p><blockquote>Fire twice.</blockquote>", "html"))[-1] == "Fire twice."


NOTES = "📝 Notes\nMar 3, 2026\nKilns\nSummary\nSales owns the kilns.\nDetails\nFuel: It was agreed (00:00:09).\n"
ADMISSION = "\nYou should review Gemini's notes to make sure they're accurate.\n"
TALK = "📖 Transcript\n00:00:00\nAda Okoro: Firing owns the kilns.\nBram Veldt: Yes.\n00:00:09\nAda Okoro: Good.\n"


@pytest.mark.parametrize("saved", [str.encode, lambda text: files.word(*text.splitlines())], ids=["text", "word"])
def test_a_recorders_summary_is_no_evidence(saved):
    document = read(saved(NOTES + ADMISSION + TALK))
    assert not any("Sales" in each.text or "agreed" in each.text for each in document.segments)
    assert [each.speaker for each in document.segments if each.speaker] == ["Ada Okoro", "Bram Veldt", "Ada Okoro"]
    assert "machine-written summary" in document.warnings[0]


def test_a_summary_without_its_transcript_is_read_only_on_request():
    with pytest.raises(Refusal, match="Upload the transcript"):
        texts(NOTES + ADMISSION)
    assert "may state what nobody said" in read((NOTES + ADMISSION).encode(), Options(format="text")).warnings[0]


def test_notes_that_a_person_wrote_above_a_transcript_stay():
    assert "Sales owns the kilns." in texts("Summary\nSales owns the kilns.\n\n" + TALK.replace("📖 ", ""))


def test_what_a_person_added_below_a_recorders_summary_stays():
    for rest in ("", TALK):
        said = texts(f"{NOTES}{ADMISSION}\nWe bought a kiln.\n\n{rest}")
        assert ("We bought a kiln." in said, "Sales owns the kilns." in said) == (True, False)


def test_a_message_that_sounds_like_a_notice_is_read():
    said = ["I created group VIP in the CRM", "Missed voice call from Acme, ring them", "Bram added you"]
    assert texts("".join(f"2026-03-04, 10:00 - Ada: {line}\n" for line in said)) == said


@pytest.mark.parametrize(
    "text",
    [
        "9:00 | Welcome\nCoffee.\n\n9:30 | Keynote\nThe year.\n\n12:00 | Lunch\nCanteen.\n",
        "".join(f"14/03/2026, 09:0{n} - {what}\n" for n, what in enumerate(["Lit", "Hot", "Note: cone fell", "Off"])),
    ],
    ids=["agenda", "log"],
)
def test_what_only_looks_like_talk_is_a_document(text):
    assert read(text.encode()).kind == "document"


@pytest.mark.parametrize(
    "turn",
    [
        "0:0:{n}.0 --> 0:0:9.0\n{name}\n{said}\n",
        "XY\n{name}\n00:0{n}\n{said}\n",
        "XY\n\n{name}\n0 Minuten {n} Sekunden0:0{n}\n{name} 0 Minuten {n} Sekunden\n{said}\n",
        "0:0{n} - {name}\n  {said}\n\n",
        "[10:0{n} AM] {name}\n{said}\n",
    ],
)
def test_a_speaker_on_a_line_above_their_words_is_found(turn):
    turns = [("Ada Okoro", "We fire."), ("Bram Veldt", "Agreed."), ("Ada Okoro", "Good.")]
    text = "".join(turn.format(n=n, name=name, said=said) for n, (name, said) in enumerate(turns))
    assert [(each.speaker, each.text) for each in read(text.encode()).segments] == turns


def test_a_notice_under_a_groups_name_is_no_message_in_any_language():
    chat = "[13.03.26, 08:00:10] Ofen Team: \u200eBram hat dich hinzugefügt.\n[13.03.26, 08:01:00] Ada: Hallo\n"
    document = read(chat.encode())
    assert ([each.text for each in document.segments], document.people) == (["Hallo"], ())


@pytest.mark.parametrize(
    "data",
    [
        "# List\n" + "- a\n" * 1200,
        "<ul>" + "<li>a" * 1200,
        "a\n\n" * 1200,
        "2026-03-04, 10:00 - Ada: hi\n" * 1200,
        "Ada: Hi.\nBram: Hi.\n" * 600,
        "WEBVTT\n" + "\n00:01.000 --> 00:02.000\nHi.\n" * 1200,
        '{"rows": [' + '{"a": "}"},' * 1200 + "{}]}",
        files.word_xml(f"<w:p>{run('a')}</w:p>" * 1200),
    ],
    ids=["markdown", "html", "text", "chat", "transcript", "captions", "json", "word"],
)
def test_each_reader_refuses_as_it_passes_the_limit(monkeypatch, data):
    monkeypatch.setattr(limits, "MAX_RECORDS", 1000)
    with pytest.raises(Refusal, match="more than 1,000 records") as refusal:
        texts(data)
    # The check after reading would have taken the memory first.
    assert refusal.traceback[-2].path.name != "__init__.py"


def test_a_table_in_a_web_page_can_be_mapped():
    page = f"<head></head>{HTML_TABLE}<br>Generated by a report"
    packed = (
        "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n{}\n--b--"
    )
    for data in (page, packed.format(page)):
        table = table_files.read(data.encode(), Selection())
        assert [table.columns, *(row.fields for row in table.rows)] == [row.split(" | ") for row in OWNERS]
    with pytest.raises(Refusal, match=r"Choose one table with --table\. The file has: 1, 2"):
        table_files.read((page * 2).encode(), Selection())
