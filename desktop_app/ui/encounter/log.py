"""The log, by segment. It is built from formats and plain text, so no name is ever read as markup."""

from itertools import groupby

from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from desktop_app.fight.events import End, Event, Remark, Ruling
from desktop_app.ui import theme
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.widgets.text import sentence


class LogView(QTextBrowser):
    """Only the segments that have changed are written again."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self._written: list[tuple[list[Event], int]] = []  # each segment's events, and where they begin
        self._following = True
        self.setAccessibleName("Log")
        self.setPlaceholderText("Nothing has happened yet.")
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(8)
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._follow)
        bar.actionTriggered.connect(self._scrolled)

    def rewrite(self) -> None:
        self.clear()
        self._written = []
        self.show_fight()

    def show_fight(self) -> None:
        segments = [list(told) for _, told in groupby(self._play.session.events, lambda event: event.segment)]
        kept = 0
        while kept < min(len(segments), len(self._written)) and segments[kept] == self._written[kept][0]:
            kept += 1
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if kept < len(self._written):
            cursor.setPosition(self._written[kept][1], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._written[kept:]
        for told in segments[kept:]:
            self._written.append((told, cursor.position()))
            heading = f"{sentence(self._play.ruleset.segment_word)} {told[0].segment}"
            self._line(cursor, above=14).insertText(heading, self._ink("accent", bold=True))
            for event in told:
                self._write(cursor, event)
        cursor.endEditBlock()
        self._following |= bool(self._play.fresh)
        self._follow()

    def _write(self, cursor: QTextCursor, event: Event) -> None:
        words = self._play.state.words(event)
        if isinstance(event, Remark):
            self._line(cursor, above=7, ground="changed").insertText("Note  ", self._ink("text", bold=True))
            cursor.insertText(words, self._ink("text", italic=True))
            return
        self._line(cursor, above=8 if isinstance(event, End) else 4)
        actor = self._play.state.combatants.get(getattr(event, "actor", ""))
        if actor and words.startswith(actor.name):
            ink = self._ink("text", bold=not event.minor)
            ink.setForeground(theme.side_colour(self._play.sides.index(actor.side)))
            cursor.insertText(actor.name, ink)
            words = words.removeprefix(actor.name)
        role = "warning" if isinstance(event, Ruling) else "muted" if event.minor else "text"
        cursor.insertText(words, self._ink(role, bold=isinstance(event, End)))
        if sums := event.arithmetic():
            self._line(cursor, indent=12).insertText(sums, self._ink("muted", size=0.85))

    def _line(self, cursor: QTextCursor, above: int = 0, indent: int = 0, ground: str = "") -> QTextCursor:
        block = QTextBlockFormat()
        block.setLeftMargin(indent)
        if ground:
            block.setBackground(theme.colour(ground))
        if cursor.position():
            block.setTopMargin(above)
            cursor.insertBlock(block)
        else:
            cursor.setBlockFormat(block)
        return cursor

    def _ink(self, role: str, bold: bool = False, italic: bool = False, size: float = 1) -> QTextCharFormat:
        ink = QTextCharFormat()
        ink.setFont(theme.scaled(self.font(), size, bold))
        ink.setFontItalic(italic)
        ink.setForeground(theme.colour(role))
        return ink

    def _scrolled(self) -> None:
        self._following = self.verticalScrollBar().sliderPosition() >= self.verticalScrollBar().maximum()

    def _follow(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
