"""The smallest xlsx and ods files that hold some named tables."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZipFile

from openpyxl import Workbook


def zipped(members):
    with ZipFile(out := BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return out.getvalue()


def xlsx(tables, stray=None, merged=(), hidden=()):
    book = Workbook()
    book.remove(book.active)
    for name, table in tables.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in table:
            sheet.append(row)
        for span in merged:
            sheet.merge_cells(span)
        if stray:
            sheet[stray] = 1
    book.save(out := BytesIO())
    return out.getvalue()


def ods(tables, repeated=1):
    def cell(value):
        if isinstance(value, bytes):
            return value.decode()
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
