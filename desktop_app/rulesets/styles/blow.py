"""The numbers of one blow or shot. Pure: the engine, the previews, the tactics and the odds all use these."""

from math import ceil, dist

from msgspec import Struct

from desktop_app.core.score import Score, Term, against, score
from desktop_app.core.units import feet
from desktop_app.grid import situation
from desktop_app.grid.bearing import FRONT
from desktop_app.grid.blows import height
from desktop_app.rulesets.styles.house_rules import StylesRules
from desktop_app.rulesets.styles.scores import WOUND_STEP, initiative, style_bonus
from desktop_app.rulesets.styles.sheet import Harm, Style
from desktop_app.rulesets.styles.state import StylesState, Warrior

_ATTACK = {style: f"{style} attack" for style in Style}
_DEFENSE = {style: f"{style} defense" for style in Style}
_GALLOP = 3


class Blow(Struct):
    attacker: Warrior
    target: Warrior
    style: Style
    guard: Style  # the style in which the target defends
    need: Score  # on a d20, at most
    force: tuple[Term, ...] = ()  # what the situation adds to his damage attack
    shield: int = 0  # the part of the defense that a blow may slip past
    slip: int = 0  # the chance of that, in percent
    bash: bool = False


class DamageDie(Struct, frozen=True):
    """A die of `sides`; for a `glancing` blow, 2 less that die."""

    sides: int
    glancing: bool

    def __str__(self) -> str:
        return f"2−d{self.sides}" if self.glancing else f"d{self.sides}"

    def points(self, roll: int) -> int:
        return max(0, 2 - roll) if self.glancing else roll

    @property
    def chance(self) -> float:
        """Of doing anything at all."""
        return 1 / self.sides if self.glancing else 1

    @property
    def mean(self) -> float:
        return 1 / self.sides if self.glancing else (self.sides + 1) / 2


def damage_die(margin: int) -> DamageDie:
    """For damage attack less damage defense."""
    return DamageDie(margin, False) if margin > 0 else DamageDie(2 - margin, True)


def breaks(need: int, roll: int, rules: StylesRules) -> bool:
    return roll <= (min(19, max(1, need)) if rules.natural_rolls else need)


def chance_to_break(need: int, rules: StylesRules) -> float:
    return (min(19, max(1, need)) if rules.natural_rolls else min(20, max(0, need))) / 20


def plain_blow(
    state: StylesState, attacker: Warrior, target: Warrior, style: Style, guard: Style
) -> Blow | None:
    """By their tables and their hurts alone, wherever they stand. None if his weapon cannot."""
    missile = style is Style.MISSILE
    attack = state.scores(attacker, missile).combat[style].attack
    if attack is None:
        return None
    base, defense = 12 if missile else 10, state.scores(target, missile).combat[guard].defense.value
    terms = ("base", base), (_ATTACK[style], attack.value), (_DEFENSE[guard], -defense)
    need = Score(base + attack.value - defense, terms)
    if own := _hindrances(attacker, state.rules, "attack"):
        need = need.plus(*own)
    if his := _hindrances(target, state.rules, "defense"):
        need = need.plus(*_foes(his))
    return Blow(attacker, target, style, guard, need)


def blow(
    state: StylesState, attacker: Warrior, target: Warrior, style: Style, guard: Style, rear: bool = False
) -> Blow | None:
    """A blow or shot where they stand now. `rear` is for a target who has turned his back to flee."""
    missile, close = style is Style.MISSILE, style is Style.CLOSE
    ranked = situation.rank(state, target)
    if not (missile or close):
        if situation.rank(state, attacker).phalanx and attacker.bearing(target) in FRONT:
            style = style if style is Style.CHARGE and attacker.charging else Style.PHALANX
        if ranked.phalanx and not rear and not target.charging and target.bearing(attacker) in FRONT:
            guard = Style.PHALANX
    made = plain_blow(state, attacker, target, style, guard)
    if made is None:
        return None
    terms = [] if close else situation.attack_terms(state, attacker, target, shooting=missile)
    if ranked.defense:
        terms.append(("locked shields", -ranked.defense))
    if shield := state.scores(target, missile).shield[guard]:
        if rear or not situation.shield_counts(state, target, attacker):
            terms.append(("past his shield", shield))
        elif state.rules.shield_slip:
            levels = style_bonus(attacker.sheet, style), style_bonus(target.sheet, guard)
            made.shield, made.slip = shield, situation.slip_chance(state, *levels)
    if missile:
        penalty = range_penalty(attacker, target) or 0
        terms += [("range", -penalty), ("brush", -situation.brush_cover(state, target))]
        terms.append(("running target", -state.rules.running_cover * target.running))
        made.force = (("range", -penalty // 2),)
    else:
        _hand_to_hand(state, made, terms, rear)
    if terms:
        made.need = made.need.plus(*terms)
    return made


def _hand_to_hand(state: StylesState, made: Blow, terms: list[Term], rear: bool) -> None:
    attacker, target = made.attacker, made.target
    terms.append(height(attacker, target, 1, rear))
    if made.style is Style.CLOSE:
        made.force = (("support", support(state, attacker)),)
        terms += made.force
        return
    if attacker.charging and attacker.rides:
        made.force = (("gallop", _GALLOP),)
    if attacker.order.verb == "bash" and state.rules.shield_bash and attacker.body.shield:
        made.bash = True
        terms += [
            ("shield bash", situation.BASH_BONUS),
            ("weapon unused", -(attacker.arm.value(made.style) or 0)),
        ]


def support(state: StylesState, warrior: Warrior) -> int:
    bout = state.bout_of.get(warrior.name)
    return len(bout.others) - 1 if bout and bout.leader == warrior.name else 0


def range_penalty(shooter: Warrior, target: Warrior) -> int | None:
    """None if he is out of range, or the weapon does not shoot."""
    if shooter.in_hand.missile is None:
        return None
    # Rounded, so that a limit given in metres is inclusive although feet do not divide it evenly.
    fifth = ceil(round(5 * dist(shooter.at, target.at) / feet(shooter.in_hand.missile.range_m), 9))
    return 2 * max(0, fifth - 1) if fifth <= 5 else None


def can_do(state: StylesState, made: Blow, harm: Harm) -> bool:
    if harm is Harm.GRAPPLE and made.style is not Style.CLOSE:
        return False
    if harm is Harm.DISARM and not made.target.in_hand.hands:
        return False  # natural weapons cannot fall
    return (
        state.scores(made.attacker, made.style is Style.MISSILE).damage[made.style][harm].attack is not None
    )


def margin(state: StylesState, made: Blow, harm: Harm) -> Score:
    """Damage attack less damage defense, for a harm that he `can_do`."""
    attacker, target, rules = made.attacker, made.target, state.rules
    attack = state.scores(attacker, made.style is Style.MISSILE).damage[made.style][harm].attack
    assert attack is not None
    defense = state.scores(target).damage[made.guard][harm].defense.value
    own, his = _hurts(attacker, rules), _hurts(target, rules)
    if harm is Harm.DISARM:
        own[0], his[0] = ("wounds", -(2 * attacker.hurt // 3)), ("wounds", -target.hurt)
    force = () if harm is Harm.DISARM and made.style is Style.MISSILE else made.force
    terms = (f"{harm} attack", attack.value), (f"{harm} defense", -defense)
    return Score(attack.value - defense, terms).plus(
        *force, *own, *attacker.boon_terms("damage"), *_foes(his)
    )


def initiative_bonus(state: StylesState, warrior: Warrior, style: Style, foe: Warrior) -> Score:
    """What he adds to his d6."""
    missile = style is Style.MISSILE
    attack = state.scores(warrior, missile).combat[style].attack or score()
    extra = (
        ("range", -(range_penalty(warrior, foe) or 0)) if missile else ("support", support(state, warrior))
    )
    return initiative(warrior.sheet, style, attack).plus(extra, *_hindrances(warrior, state.rules, "attack"))


def _hurts(warrior: Warrior, rules: StylesRules) -> list[Term]:
    held = max(0, warrior.grapple - warrior.fresh_grapple)
    return [("wounds", -(warrior.hurt // WOUND_STEP)), ("grapple", -(held // rules.grapple_step))]


def _hindrances(warrior: Warrior, rules: StylesRules, to: str) -> list[Term]:
    """What his state adds to a combat score."""
    if not (warrior.wounds >= WOUND_STEP or warrior.grapple or warrior.was_prone or warrior.boons):
        return []
    prone = ("prone", -rules.prone_penalty * warrior.was_prone)
    return [*_hurts(warrior, rules), prone, *warrior.boon_terms(to)]


def _foes(terms: list[Term]) -> list[Term]:
    return against(
        ("foe prone" if label == "prone" else f"foe's {label}", value) for label, value in terms if value
    )
