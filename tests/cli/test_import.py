from openpyxl import load_workbook


def test_the_flags_say_what_a_table_does_not(run, tmp_path, monkeypatch):
    monkeypatch.setenv("TILTYARD_LIBRARY", str(tmp_path / "library.db"))
    table, roster = tmp_path / "foes.csv", tmp_path / "roster.xlsx"
    table.write_text("Monster,AC,HD,Move\nBog newt,14,3,40'\nBlob,odd,1,10'\n")
    refusal = run("import", str(table), "--skip-faults", code=2)
    assert all(each in refusal for each in ("foes.csv", "--ac ", "--move "))
    flags = ["--ruleset", "oldschool", "--as", "fighters", "--ac", "ascending-10", "--move", "round"]
    assert "row 3, column B" in run("import", str(table), *flags, code=2)
    report = run("import", str(table), *flags, "--skip-faults", "--json")
    assert (report["added"], len(report["left_out"])) == (1, 1)
    run("export", "-o", str(roster))
    header, *rows = load_workbook(roster).active.values
    newt = dict(zip(header, next(row for row in rows if row[0] == "Bog newt"), strict=True))
    assert (newt["Natural ac"], newt["Hp"], newt["Move ft"]) == (5, 14, 120)
