"""One fighter, or a mob of like ones, as the pages show him."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core.profile import Gauge, Profile
from desktop_app.core.sheet import Fighter
from desktop_app.core.units import Units
from desktop_app.printing.drawing import MUTED, Pen, Type
from desktop_app.printing.flow import Gap, Strip, kept
from desktop_app.printing.material import Material
from desktop_app.printing.text import paragraph
from desktop_app.printing.tracks import Bearer, track_rows
from desktop_app.rulesets.registry import ruleset_named

_MANY = 6  # members; past this, a mob's tracks are labelled by number alone


class Subject(Struct, frozen=True):
    sheet: Fighter
    profile: Profile
    members: tuple[Bearer, ...]  # each with his name and his wounds
    units: Units
    side: str = ""

    @property
    def title(self) -> str:
        return self.members[0].label if len(self.members) == 1 else f"{self._stem} ×{len(self.members)}"

    @property
    def subtitle(self) -> str:
        named = self.side and self.side != self.title
        return f"{self.profile.summary} · {self.side}" if named else self.profile.summary

    @property
    def _stem(self) -> str:
        """`Bandit`, for Bandit 1 and Bandit 2; the sheet's name if theirs have nothing in common."""
        stems = {each.label.rstrip("0123456789").strip() for each in self.members}
        return stems.pop() if len(stems) == 1 and "" not in stems else self.sheet.name

    def tracks(self, width: float, box: float, style: Type) -> list[Strip]:
        """Wounds already taken are ticked on the first track."""
        strips: list[Strip] = []
        tracks = self.profile.tracks
        margin = min(max((style.bold.width(track.label) for track in tracks), default=0) + 5, width / 3)
        for track in tracks:
            members = [Bearer(m.label, m.ticked if track is tracks[0] else 0) for m in self.members]
            strips += [Gap(1)] if strips else []
            if len(members) == 1:
                alone = [Bearer(track.label, members[0].ticked)]
                strips += track_rows(track, alone, width, box, style.bold, margin)
                continue
            many = len(members) > _MANY
            if many:
                short = [m.label.removeprefix(self._stem + " ") for m in members]
                members = [Bearer(label, m.ticked) for label, m in zip(short, members, strict=True)]
            named = len(tracks) > 1
            strips += caption(track.label, style, width) if named else []
            strips += track_rows(track, members, width, box * (0.7 if many else 0.85), style)
        return strips


def subjects_of(material: Material, units: Units) -> Iterator[Subject]:
    """In an encounter, those of one side who differ only in name are a mob."""
    mobs: dict[object, Subject] = {}
    for each in _combatants(material, units):
        key = (each.side, each.profile, replace(each.sheet, name="", id="", tags=(), parties=()))
        mobs[key] = replace(mobs[key], members=mobs[key].members + each.members) if key in mobs else each
    yield from mobs.values()
    for sheet in material.fighters:
        yield Subject(sheet, ruleset_named(sheet.ruleset).profile(sheet, units), (Bearer(sheet.name),), units)


def _combatants(material: Material, units: Units) -> Iterator[Subject]:
    setup, state = material.setup, material.state
    if not setup:
        return
    entered = {entrant.name: setup.sheet(entrant) for entrant in setup.encounter.combatants}
    if state:
        for name, each in state.combatants.items():
            whole = entered.get(name, each.sheet)  # a fight keeps neither portraits nor notes
            sheet = replace(each.sheet, portrait=whole.portrait, notes=whole.notes)
            profile = material.ruleset.current_profile(state, name, units)
            yield Subject(sheet, profile, (Bearer(name, each.wounds),), units, each.side)
        return
    for entrant in setup.encounter.combatants:  # this may be a draft, where nobody has a place yet
        sheet, wounds = entered[entrant.name], entrant.condition.get("wounds")
        member = Bearer(entrant.name, wounds if isinstance(wounds, int) else 0)
        profile = material.ruleset.profile(sheet, units, material.house_rules)
        yield Subject(sheet, profile, (member,), units, entrant.side)


def caption(text: str, style: Type, width: float) -> list[Strip]:
    return kept(paragraph(text, style.bold, width), True)


def load_bar(gauge: Gauge, width: float, height: float) -> Strip:
    """The bands side by side, filled as far as he is loaded."""
    strip = Strip(height + 3)
    if gauge.bands and (full := gauge.bands[-1].limit):
        strip.box(0, 1.5, width * min(1, gauge.load.value / full), height, Pen(0, fill=0.62))
        start = 0.0
        for band in gauge.bands:
            end = width * band.limit / full
            strip.box(start, 1.5, end - start, height, Pen(0.45, MUTED))
            start = end
    return strip
