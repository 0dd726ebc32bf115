import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from desktop_app.core.profile import Cell, Fact, Profile, Row, Section, Table, Track
from desktop_app.core.units import Units
from desktop_app.fight.encounter import Encounter, Entrant, Setup
from desktop_app.printing.cards import card_pages
from desktop_app.printing.material import Material
from desktop_app.printing.options import Layout, Paper
from desktop_app.printing.pdf import pdf_of
from desktop_app.printing.sheets import sheet_pages
from desktop_app.printing.subject import Subject
from desktop_app.printing.tracks import Bearer
from desktop_app.rulesets.registry import RULESETS, ruleset_named
from desktop_app.rulesets.styles.sheet import Item, Missile
from tests.cast import CAST, case
from tests.printing.paper import (
    assert_tidy,
    cards_on,
    pages_of,
    portrait,
    printed,
    squares_on,
    squeezed,
    text_of,
)

WULF = CAST["Wulf"]
both_layouts = pytest.mark.parametrize("layout", [Layout.CARD, Layout.SHEET])


def mob(sheet, count, stem, rules=None, **more):
    members = [Entrant(name=f"{stem} {n + 1}", fighter=sheet.name, side="mob", **more) for n in range(count)]
    return Material(setup=Setup((sheet,), Encounter(combatants=tuple(members), rules=rules or {})))


@both_layouts
def test_the_figures_are_the_editors(layout):
    for sheet in CAST.values():
        profile = ruleset_named("styles").profile(sheet)
        text = text_of(printed([sheet], layout))
        for fact in (*profile.facts, *(fact for section in profile.sections for fact in section.facts)):
            assert f"{fact.label} {fact.cell.text}" in text
        for row in (row for section in profile.sections for table in section.tables for row in table.rows):
            assert " ".join([row.label, *(cell.text for cell in row.cells)]) in text
        for line in (*profile.gear, profile.summary, profile.reminder):
            assert line in text


def test_wulfs_card_has_the_worked_scores():
    [table] = next(each for each in case("scores.json") if each["name"] == "Wulf")["tables"]
    text = text_of(printed([WULF]))
    assert "Score " + " ".join(str(n) for pair in table["combat"].values() for n in pair) in text
    assert "Wound " + " ".join(str(n) for style in table["damage"].values() for n in style["wound"]) in text


def test_a_sheet_shows_every_sum_and_his_skills():
    profile, [page] = ruleset_named("styles").profile(WULF), printed([WULF], Layout.SHEET, Paper.LETTER)
    text = text_of([page])
    cells = [cell for table in profile.sections[0].tables for row in table.rows for cell in row.cells]
    for why in (profile.gauge.why, *(cell.why for cell in cells), *(fact.cell.why for fact in profile.facts)):
        assert why in text
    assert "Close 8 Duel 7 Melee 6" in text


def test_a_fighter_with_one_weapon_has_one_card_even_with_a_portrait():
    thrown = replace(WULF.weapons[0], missile=Missile(combat=1, rof=2, range_m=15, ammo=3))
    sheets = [each for each in CAST.values() if len(each.weapons) == 1] + [replace(WULF, weapons=(thrown,))]
    cards = cards_on(printed(replace(each, portrait=portrait()) for each in sheets))
    assert len(cards) == len(sheets)
    assert all(len(card.images) == 1 for card in cards)
    assert_tidy(cards, margin=6)


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, (842, 595)), (Paper.LETTER, (792, 612))])
def test_four_cards_share_a_page_with_cut_marks(paper, size):
    first, second = printed([WULF] * 5, paper=paper)
    assert (round(first.width), round(first.height)) == size
    cards = cards_on([first])
    assert (len(cards), len(cards_on([second]))) == (4, 1)
    marks = [line for line in first.lines if line["bottom"] < cards[0].bbox[1] - 1]
    assert {round(m["x0"]) for m in marks} == {round(card.bbox[side]) for card in cards for side in (0, 2)}
    assert_tidy([first, second])


def test_tracks_have_a_box_for_each_wound_and_each_shot():
    bow = CAST["Robert"].weapons[0]
    archer = replace(CAST["Robert"], weapons=(replace(bow, missile=replace(bow.missile, ammo=24)),))
    [card] = cards_on(printed([archer]))
    assert len(squares_on(card)) == archer.health + 24
    assert "−1 −2 −3 −4 down" in text_of([card])


@both_layouts
def test_nothing_is_clipped(layout):
    name = ("Aethelred the Unready " * 6)[:119] + "!"
    notes = " ".join(f"note{n:03}" for n in range(250))
    pack = tuple(Item(f"Thing number {n}", 0.1) for n in range(40))
    pages = printed([replace(WULF, name=name, notes=notes, pack=pack, portrait=portrait())], layout)
    text = text_of(pages)
    assert name in text
    assert re.findall(r"note\d+", text) == notes.split()
    assert all(f"{item.name} (0.1 kg)" in text for item in pack)
    assert_tidy(pages)
    assert_tidy(cards_on(pages), margin=6)


@both_layouts
def test_the_longest_of_everything_stays_on_the_paper(layout):
    weapon = replace(WULF.weapons[0], name="M" * 200, missile=Missile(combat=1, rof=2, range_m=15, ammo=300))
    pages = printed(
        [replace(WULF, name="W" * 200, health=200, weapons=(weapon,), portrait=portrait())], layout
    )
    assert "W" * 200 in squeezed(text_of(pages))
    assert sum(len(squares_on(page)) for page in pages) == 200 + 300
    assert_tidy(pages)
    assert_tidy(cards_on(pages), margin=6)


def test_a_mob_shares_a_card_with_a_track_for_each():
    [card] = cards_on(printed(mob(WULF, 3, "Bandit")))
    assert all(name in text_of([card]) for name in ("Bandit ×3", "Bandit 1", "Bandit 2", "Bandit 3"))
    assert len(squares_on(card)) == 3 * WULF.health
    [card] = cards_on(printed(mob(CAST["Farmer"], 15, "Farmer")))
    assert len(squares_on(card)) == 15 * CAST["Farmer"].health
    assert_tidy([card], margin=6)


def test_a_great_mob_goes_on_over_further_cards():
    cards = cards_on(printed(mob(WULF, 100, "Bandit")))
    assert sum(len(squares_on(card)) for card in cards) == 100 * WULF.health
    assert f"{len(cards)} of {len(cards)}" in text_of(cards[-1:])
    assert_tidy(cards, margin=6)


def test_wounds_brought_along_are_ticked():
    [card] = cards_on(printed(mob(WULF, 1, "Wulf", condition={"wounds": 4})))
    assert len([line for line in card.lines if line["width"] and line["height"]]) == 2 * 4


def test_cards_follow_the_house_rules_and_the_units():
    assert "Walk 18'" in text_of(printed(mob(WULF, 1, "Wulf", rules={"walk_ft": 20})))
    assert "63.5 lb, light" in text_of(printed([WULF], units=Units.IMPERIAL))


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_ruleset_has_a_card_a_sheet_and_a_blank_sheet(ruleset):
    sheet = ruleset.sheet_type(name="Newcomer")
    for layout in (Layout.CARD, Layout.SHEET, Layout.BLANK):
        pages = printed([sheet], layout, Paper.LETTER)
        assert len(pages) == 1
        assert ("Newcomer" in text_of(pages)) == (layout is not Layout.BLANK)
        assert_tidy(pages)


@st.composite
def profiles(draw):
    """Shapes that no ruleset has yet. Each word is different, so that a lost one shows."""
    words = []

    def said(most=1):
        words.extend(new := [f"w{len(words) + n}x" for n in range(draw(st.integers(1, most)))])
        return " ".join(new)

    def some(make, most):
        return tuple(make() for _ in range(draw(st.integers(0, most))))

    def table():
        groups = some(said, 4)
        columns = tuple(said(2) for _ in range(draw(st.integers(1, 4)) * max(1, len(groups))))
        return Table(
            said(3), columns, some(lambda: Row(said(3), tuple(Cell(said(3)) for _ in columns)), 4), groups
        )

    def fact():
        return Fact(said(3), Cell(said(5)))

    def track():
        boxes = draw(st.integers(1, 60))
        return Track(said(2), boxes, some(lambda: (draw(st.integers(1, boxes)), said(2)), 4))

    sections = some(lambda: Section(said(4), some(fact, 4), some(table, 2), some(track, 1)), 2)
    gear = some(lambda: said(8), 5)
    return Profile(said(6), some(fact, 14), sections, None, gear, some(track, 3), said(40)), words


@settings(max_examples=15, deadline=None, derandomize=True)
@given(profiles())
def test_any_profile_is_printed_whole(drawn):
    profile, words = drawn
    subject = Subject(WULF, profile, (Bearer("Somebody"),), Units.METRIC)
    for drawing in (card_pages([subject], Paper.A4), sheet_pages(subject, Paper.A4)):
        pages = pages_of(pdf_of("Any", drawing, lambda: None).data)
        assert set(words) <= set(re.findall(r"w\d+x", text_of(pages)))
        assert_tidy(pages)
        assert_tidy(cards_on(pages), margin=6)
