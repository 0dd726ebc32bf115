"""What a veteran does when he is engaged: each intention is weighed by the harm given and taken."""

from collections.abc import Iterator
from itertools import combinations
from math import dist

from msgspec.structs import replace

from desktop_app.grid import aiming, moving
from desktop_app.grid.bearing import REAR
from desktop_app.grid.blows import open_to
from desktop_app.grid.march import allowance
from desktop_app.grid.order import GridOrder
from desktop_app.grid.orders import HOLD, Attack, Flee, Hold, Stand
from desktop_app.rulesets.knightly import arms, chances
from desktop_app.rulesets.knightly.blow import BERSERK, MELEE, Blow, blow
from desktop_app.rulesets.knightly.orders import Berserk, Divide, Dodge, divided
from desktop_app.rulesets.knightly.state import Knight, KnightlyState
from desktop_app.rulesets.knightly.worth import best_blade, duel, is_beaten, share, worth

_WORTH_A_CHANGE = 1.02  # so that he does not dither between intentions that are as good as each other
FOES_WEIGHED = 4  # of the nearest
Weighed = tuple[float, GridOrder]


def engaged_order(state: KnightlyState, knight: Knight) -> GridOrder:
    engaging = state.engaging(knight) or state.engaging(state.carrier(knight))
    if knight.rider or not engaging:
        return HOLD
    weapon = best_blade(state, knight, engaging[0])
    armed = knight.holding(weapon)
    before = [foe for foe in engaging if knight.bearing(foe) not in REAR]
    if not (before or knight.prone):
        return Attack((engaging[0].name,), weapon=weapon, reason="turns to face his foe")
    options = list(_options(state, armed, before[:FOES_WEIGHED], engaging))
    _, order = max(options, key=lambda option: option[0])
    order = replace(order, weapon=weapon)
    if 2 * knight.wounds >= knight.health and is_beaten(state, knight):
        if knight.sheet.knight or knight.prone:
            return replace(order, yields=True, reason="yields: he is badly hurt, and the fight is lost")
        return Flee(reason="runs: he is badly hurt, and the fight is lost")
    return order


def _options(
    state: KnightlyState, knight: Knight, foes: list[Knight], engaging: list[Knight]
) -> Iterator[Weighed]:
    """The orders open to him, each valued by his share of all the harm that the round would do."""
    threats = {foe.name: blow(state, foe, knight) for foe in engaging if _goes_for(state, foe, knight)}
    open_to_all = {name: worth(made) for name, made in threats.items()}
    exposed = sum(open_to_all.values())

    def weighed(blows: list[Blow]) -> float:
        given = []
        taken = exposed
        for made in blows:
            answer = threats.get(made.target.name)
            given.append(worth(made, answer) * _can_get_at(state, knight, made.target))
            taken += worth(answer, made) - open_to_all[made.target.name] if answer else 0
        # He wounds only one, so a second win counts only when the first fails.
        return share(max(given) + (sum(given) - max(given)) * 0.7, taken)

    for foe in foes:
        fight = Hold if knight.prone else Attack
        unopposed = foe.name not in threats and len(state.engaging(foe)) > 1
        reason = f"strikes at {foe.name}, who looks busy with another" if unopposed else ""
        yield weighed([blow(state, knight, foe)]), fight((foe.name,), reason=reason)
        if state.rules.berserk and knight.standing and _can_get_at(state, knight, foe) == 1:
            given = worth(blow(state, knight, foe, BERSERK)) * max(0, 1 - exposed)
            reason = "goes berserk: " + ("he can bear the blow" if threats else "nobody is fighting him")
            yield share(given, exposed) / _WORTH_A_CHANGE, Berserk((foe.name,), reason=reason)
    assailants = [foe for foe in foes if foe.name in threats]
    for count in (2, 3) if state.rules.several_foes else ():
        for several in combinations(assailants, count):
            parts = divided(knight.arm.skill, [1] * count)
            blows = [blow(state, knight, foe, MELEE, part) for foe, part in zip(several, parts, strict=True)]
            names = tuple(foe.name for foe in several)
            reason = "divides his skill, to oppose them all"
            yield weighed(blows) / _WORTH_A_CHANGE, Divide(names, amounts=tuple(parts), reason=reason)
    yield from _errands(state, knight, foes or engaging, list(threats.values()), exposed)


def _errands(
    state: KnightlyState, knight: Knight, foes: list[Knight], threats: list[Blow], exposed: float
) -> Iterator[Weighed]:
    """The orders that strike nobody: getting up, picking up his sword, and dodging.

    Getting up and picking up are valued by the fight that he would have afterwards.
    """
    foe = foes[0]
    spared = max(0.01, 1 - exposed)
    if knight.prone:
        yield spared * duel(state, knight, foe), Stand(reason="gets up, though he opposes nobody")
    elif (index := arms.sword_near(state, knight)) is not None:
        sheet = replace(knight.sheet, weapons=(state.dropped[index][1],))
        rearmed = duel(state, replace(knight, sheet=sheet, weapon=0), foe)
        yield spared * rearmed, arms.PickUp(reason="picks up his sword, though he opposes nobody")
    if state.rules.dodge and threats and knight.standing and not knight.mounted:
        helped = sum(
            worth(blow(state, friend, made.attacker))
            for made in threats
            for friend in state.engaging(made.attacker)
            if friend.name != knight.name and aiming.opponent(state, friend) is made.attacker
        )
        nimble = chances.success(knight.sheet.dex)
        if helped and nimble > 0.7 and not any(worth(blow(state, knight, foe)) > 0.05 for foe in foes):
            yield (
                share(helped, exposed * (1 - nimble)),
                Dodge(reason="dodges, while his friends strike"),
            )


def _can_get_at(state: KnightlyState, knight: Knight, foe: Knight) -> float:
    """1 if he can reach the foe in this round; otherwise a little, as a step toward the next."""
    feet = state.reach(knight, foe.width) + max(0, allowance(state, knight) - 1)
    return 1 if dist(knight.at, foe.at) <= feet else 0.3


def _goes_for(state: KnightlyState, foe: Knight, knight: Knight) -> bool:
    """Whether the foe is likely to attack him. It is a guess, since intentions are stated at once."""
    if not state.reaches(foe, knight) and not moving.turns_freely(state, foe):
        return False
    foes = open_to(state, foe) or state.engaging(foe)
    meant = [each for each in foes if each.name in foe.order.targets] or foes[:1]
    return any(each.name == knight.name for each in meant)
