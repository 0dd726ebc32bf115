"""The smallest xlsx and ods files that hold some named tables."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZipFile

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members):
    with ZipFile(out := BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return out.getvalue()


def xlsx(tables, stray=None):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    members, sheets, links = {}, "", ""
    for n, (name, table) in enumerate(tables.items(), 1):
        rows = [
            "".join(cell(f"{chr(65 + x)}{y}", v) for x, v in enumerate(row)) for y, row in enumerate(table, 1)
        ]
        data = "".join(f"<row>{row}</row>" for row in rows + ([cell(stray, 1)] if stray else []))
        members[f"xl/worksheets/sheet{n}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
        sheets += f'<sheet name="{name}" sheetId="{n}" r:id="rId{n}"/>'
        links += relationship(n, "worksheet", f"worksheets/sheet{n}.xml")
    namespace = f'xmlns:r="{RELATIONS}"'
    members["xl/workbook.xml"] = f"<workbook {namespace}><sheets>{sheets}</sheets></workbook>"
    members["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    members["_rels/.rels"] = (
        f"<Relationships>{relationship(1, 'officeDocument', 'xl/workbook.xml')}</Relationships>"
    )
    return zipped(members)


def relationship(n, kind, target):
    return f'<Relationship Id="rId{n}" Type="{RELATIONS}/{kind}" Target="{target}"/>'


def ods(tables, repeated=1):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def rows(table):
        start = f'<table:table-row table:number-rows-repeated="{repeated}">'
        return "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in table)

    body = "".join(f'<table:table table:name="{name}">{rows(t)}</table:table>' for name, t in tables.items())
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )
