from desktop_app.library.shipped import shipped
from desktop_app.printing.material import Material
from desktop_app.printing.options import Layout
from desktop_app.rulesets.registry import ruleset_named
from tests.fights import played_out
from tests.printing.paper import assert_tidy, printed, text_of


def test_a_battle_report_has_every_line_of_the_table():
    setup = next(each for key, each in shipped().items() if key.id.endswith("rout-at-the-ford"))
    state, _ = played_out(setup, 1)
    pages = printed(Material(setup=setup, state=state), Layout.REPORT)
    rows, text = [row for table in ruleset_named("army").report(state) for row in table.rows], text_of(pages)
    assert len(rows) > 2 * len(state.combatants)
    for row in rows:
        assert " ".join([row.label, *(cell.text for cell in row.cells if cell.text)]) in text
    assert_tidy(pages)
