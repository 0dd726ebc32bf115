"""What the monkey meets outside the app: a scratch folder, a printer that is a file, seeded luck."""

import os
import random
import shutil
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QDesktopServices, QImage, QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QFileDialog, QLineEdit

_TESTS = Path(__file__).parents[2]


def shut_in(folder, monkeypatch):
    """Fill the folder with files to open, and let nothing that the app does leave it."""
    for sample in [*_TESTS.glob("library/released/*.json"), _TESTS / "cases" / "corridor.json"]:
        shutil.copy(sample, folder)
    (folder / "table.csv").write_text("Name,Strength,Health\nOdo,14,12\n", encoding="utf-8")
    (folder / "broken.json").write_text('{"fighters": [', encoding="utf-8")
    picture = QImage(40, 30, QImage.Format.Format_RGB32)
    picture.fill(0x806040)
    picture.save(str(folder / "picture.png"))

    def print_to_file(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        dialog.printer().setOutputFileName(str(folder / "printed.pdf"))
        dialog.printer().setPageRanges(QPageRanges.fromString("1"))
        return QPrintDialog.DialogCode.Accepted

    monkeypatch.chdir(folder)
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(folder))
    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)


def seed_luck(seed, monkeypatch):
    """New ids, the dice of new fights, and fighters made at random."""
    luck = random.Random(seed)
    reseed = random.Random.seed
    monkeypatch.setattr(os, "urandom", luck.randbytes)
    monkeypatch.setattr(random, "_urandom", luck.randbytes)
    monkeypatch.setattr(
        random.Random, "seed", lambda self, a=None, version=2: reseed(self, seed if a is None else a, version)
    )


def path_for(chooser, folder, luck):
    if chooser.fileMode() == QFileDialog.FileMode.Directory:
        return folder
    if chooser.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
        suffix = luck.choice(("", "", ".csv"))
        return folder / f"saved {len(list(folder.iterdir()))}{suffix}"
    return luck.choice(sorted(folder.iterdir()))


def choose(chooser, path):
    """The monkey never browses in a file dialog, which could also rename and delete."""
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
