"""Small files of each binary format, built in memory."""

import io
import sqlite3
import zipfile
from contextlib import closing
from xml.sax.saxutils import escape

import docx

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(sheets):
    """Takes each sheet as rows."""
    return xlsx(
        {
            name: {f"{chr(65 + at)}{n}": cell for n, row in enumerate(rows, 1) for at, cell in enumerate(row)}
            for name, rows in sheets.items()
        }
    )


def xlsx(sheets):
    """Takes each sheet's cells by reference. A tuple is a date, as the number that Excel stores."""

    def cell(at, value):
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return (
            f'<c r="{at}" s="1"><v>{value[0]}</v></c>'
            if isinstance(value, tuple)
            else f'<c r="{at}"><v>{value}</v></c>'
        )

    numbered = list(enumerate(sheets.items(), 1))
    listed = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, (name, _) in numbered)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/s{n}.xml"/>' for n, _ in numbered
    )
    members = {
        "_rels/.rels": f'<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": f'<styleSheet xmlns="{MAIN}"><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    }
    for n, (_, cells) in numbered:
        row = "".join(cell(at, value) for at, value in cells.items())
        members[f"xl/worksheets/s{n}.xml"] = (
            f'<worksheet xmlns="{MAIN}"><sheetData><row>{row}</row></sheetData></worksheet>'
        )
    return zipped(members)


def styled_xlsx(rows, *, after="", shared="", sheets=""):
    """Takes the XML of one sheet's rows. Style 1 is a percentage, 2 is struck out, 3 prints a sign, and 4 is 0.0%."""
    styles = (
        '<numFmts><numFmt numFmtId="164" formatCode="0&quot;%&quot;"/><numFmt numFmtId="165" formatCode="0.0%"/></numFmts>'
        '<fonts><font/><font><strike/></font></fonts><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/>'
        '<xf numFmtId="0" fontId="1"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>'
    )
    with zipfile.ZipFile(
        io.BytesIO(xlsx({"Plan": {}, "Pay": {"A1": "Band", "B1": "Pay", "A2": "B", "B2": 5}}))
    ) as plain:
        members = {name: plain.read(name).decode() for name in plain.namelist()}
    members["xl/workbook.xml"] = members["xl/workbook.xml"].replace(
        'name="Pay"', f'name="Pay" state="{sheets or "hidden"}"'
    )
    members["xl/styles.xml"] = f'<styleSheet xmlns="{MAIN}">{styles}</styleSheet>'
    members["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}">{shared}</sst>'
    members["xl/worksheets/s1.xml"] = f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData>{after}</worksheet>'
    return zipped(members)


def word_xml(body, styles="", namespace="http://schemas.openxmlformats.org/wordprocessingml/2006/main"):
    return zipped(
        {
            "word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>',
            "word/styles.xml": f'<w:styles xmlns:w="{namespace}">{styles}</w:styles>',
        }
    )


def mail(body, kind="plain", subject="Re: Kilns", sender="Ada Okoro <ada@example.com>"):
    return f"From: {sender}\nSubject: {subject}\nContent-Type: text/{kind}; charset=utf-8\n\n{body}".encode()


def ods_xml(rows, styles=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    content = f'<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles><office:body><office:spreadsheet><table:table table:name="Deals">{rows}</table:table></office:spreadsheet></office:body></office:document-content>'
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": content})


def ods(rows):
    cells = (
        "".join(
            f'<table:table-cell office:value-type="string"><text:p>{each}</text:p></table:table-cell>' for each in row
        )
        for row in rows
    )
    return ods_xml("".join(f"<table:table-row>{row}</table:table-row>" for row in cells))


def word(*paragraphs, header="", table=()):
    """A paragraph is its text, or its text and style."""
    document, data = docx.Document(), io.BytesIO()
    for each in paragraphs:
        document.add_paragraph(*([each] if isinstance(each, str) else each))
    if header:
        document.sections[0].header.paragraphs[0].text = header
    if table:
        for row, texts in zip(document.add_table(len(table), len(table[0])).rows, table, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(data)
    return data.getvalue()


def pdf(*pages, encrypted=False):
    """Each page is a list of lines."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for n, lines in enumerate(pages):
        text = "BT /F 10 Tf 14 TL 40 760 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents {5 + 2 * n} 0 R>>"
        )
        objects.append(f"<</Length {len(text)}>>\nstream\n{text}\nendstream")
    body, offsets = "%PDF-1.4\n", []
    for n, each in enumerate(objects, 1):
        offsets.append(f"{len(body):010} 00000 n \n")
        body += f"{n} 0 obj\n{each}\nendobj\n"
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]" * encrypted
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{''.join(offsets)}"
    return (
        f"{body}{table}trailer\n<</Size {len(objects) + 1}/Root 1 0 R{lock}>>\nstartxref\n{len(body)}\n%%EOF".encode()
    )


def sqlite(script):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(script)
        return database.serialize()
