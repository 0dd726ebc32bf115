"""Opening the library, and going back to a backup of it."""

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from desktop_app.core.errors import BadInput
from desktop_app.library.errors import DamagedLibrary
from desktop_app.library.library import Backup, Library, default_path, restore_backup
from desktop_app.ui.context import Context
from desktop_app.ui.widgets.dialog import Dialog
from desktop_app.ui.widgets.entries import Entry, EntryList
from desktop_app.ui.widgets.text import label, message_box


def open_library(parent: QWidget) -> Library | None:
    """None if it will not open, and the user would rather quit than restore a backup or try again."""
    path, backup = default_path(), None
    while True:
        try:
            if backup:
                restore_backup(path, backup.path)
            return Library(path)
        except BadInput as fault:
            backup = fault.backup if isinstance(fault, DamagedLibrary) else None
            box = message_box(parent, "The library could not be opened.", str(fault))
            offer = f"Restore the backup of {_when(backup)}" if backup else "Try again"
            box.addButton(offer, QMessageBox.ButtonRole.AcceptRole)
            box.setEscapeButton(box.addButton("Quit", QMessageBox.ButtonRole.RejectRole))
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
            box.exec()
            if box.clickedButton() is box.escapeButton():
                return None


def choose_backup(parent: QWidget, context: Context) -> None:
    backups = context.library.backups()
    choices = EntryList("Backups", "There is none yet. One is made each time that you quit after a change.")
    choices.entry_model.set_entries([Entry("", _when(each), each.reason, "history") for each in backups])
    choices.select_rows([0] if backups else [])

    def restore() -> None:
        context.library.restore(backups[choices.currentIndex().row()].path)
        context.undo_stack.clear()
        context.announced.emit("Restored. The library as it was is now the newest backup.")

    promise = label(
        "The library as it is now is kept as a further backup, so you can come back to it.", wrap=True
    )
    dialog = Dialog(parent, "Restore a backup", "Restore", restore, promise, choices)
    dialog.manual_page = "library"
    dialog.act_button.setEnabled(bool(backups))
    dialog.open()


def _when(backup: Backup) -> str:
    made = QDateTime.fromSecsSinceEpoch(int(backup.made.timestamp()))
    return QLocale().toString(made, "d MMMM yyyy, HH:mm:ss")
