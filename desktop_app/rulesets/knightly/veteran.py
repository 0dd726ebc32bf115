"""The best that the computer can do. It weighs each intention by the harm given against the harm taken."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from itertools import combinations
from math import dist

from msgspec.structs import replace

from desktop_app.fight.questions import Choice, Decision, Order
from desktop_app.grid import aiming, moving, paths
from desktop_app.grid.bearing import REAR, ahead, direction
from desktop_app.grid.blows import open_to
from desktop_app.grid.board import Ground
from desktop_app.grid.march import allowance
from desktop_app.grid.orders import HOLD, approach
from desktop_app.grid.pushback import FOLLOW, PUSH_FT, STAY, FollowUp
from desktop_app.rulesets.knightly import arms, chances
from desktop_app.rulesets.knightly.blow import BERSERK, CHARGE, MELEE, MISSILE, Blow, blow, plain_blow
from desktop_app.rulesets.knightly.exchange import WhomToWound
from desktop_app.rulesets.knightly.injuries import FIGHT_ON
from desktop_app.rulesets.knightly.intentions import DIVIDE, DODGE, GO_BERSERK, divided
from desktop_app.rulesets.knightly.orders import why_not_charge
from desktop_app.rulesets.knightly.sheet import Kind
from desktop_app.rulesets.knightly.state import Knight, KnightlyState
from desktop_app.rulesets.knightly.tactics import STAND, blades
from desktop_app.rulesets.knightly.worth import stamina, worth

_HOPELESS = 0.2  # his side's share of the harm done, under which a hurt man gives up
_WORTH_A_CHANGE = 1.02  # so that he does not dither between intentions that are as good as each other
_FOES_WEIGHED = 4
Plan = tuple[float, Order]


class Veteran:
    summary = "Weighs every tactic by its exact chances: gangs up, charges, divides his skill, goes berserk"

    def orders(self, state: KnightlyState, knights: list[Knight]) -> dict[str, Order]:
        marked = Counter[str]()  # how many of them have made for each foe
        given = {}
        for knight in knights:
            engaged = state.is_engaged(knight)
            order = _in_the_fray(state, knight) if engaged else _at_large(state, knight, marked)
            given[knight.name] = replace(order, weapon=None) if order.weapon == knight.weapon else order
            marked.update(order.targets[:1])
        return given

    def decide(self, state: KnightlyState, choice: Choice) -> Decision:
        knight = state.combatants[choice.actor]
        if isinstance(choice, FollowUp):
            foe = state.combatants[choice.target]
            behind = ahead(choice.to, direction(foe.at, choice.to), PUSH_FT)
            if state.reaches(knight, foe) or state.board.ground(behind) is Ground.STAIRS:
                return Decision(STAY, "keeps his ground")
            return Decision(FOLLOW, "follows up, to keep his foe in reach")
        if isinstance(choice, WhomToWound):
            best = min(
                choice.keys, key=lambda name: (name not in choice.criticals, stamina(state.combatants[name]))
            )
            return Decision(best, f"wounds {best}, whom he is likeliest to bring down")
        if FIGHT_ON in choice.keys and _is_beaten(state, knight):
            return Decision(choice.keys[1], "gives up: he is gravely hurt, and the fight is lost")
        return Decision(choice.keys[0])


def _at_large(state: KnightlyState, knight: Knight, marked: Counter[str]) -> Order:
    foes = state.nearest_first(knight, state.foes(knight))[:_FOES_WEIGHED]
    if knight.prone:
        return STAND
    if knight.rider or not foes:
        return HOLD
    if not blades(state, knight) and arms.sword_near(state, knight) is not None:
        return Order(arms.PICK_UP, reason="picks up his sword while nobody is on him")
    if arms.horse_near(knight) and state.rules.mounted and not knight.in_hand.two_handed:
        return Order(arms.TO_HORSE, reason="gets back in the saddle while nobody is on him")
    if order := _charge(state, knight, foes, marked) or _shoot(state, knight, foes):
        return order
    nearest = paths.nearest_foe(state, knight, state.foes(knight))
    if nearest is None:
        return HOLD
    # A foe who is busy with a friend cannot oppose him.
    near = dist(knight.at, nearest.at) + state.pace(knight) / 3
    busy = [
        foe
        for foe in foes
        if dist(knight.at, foe.at) <= near and len(state.engaging(foe)) + marked[foe.name] == 1
        if state.board.clear(knight.at, foe.at)
    ]
    foe = busy[0] if busy else nearest
    order = replace(approach(state, knight, foe), weapon=_best_blade(state, knight, foe))
    return replace(order, reason=f"makes for {foe.name}, who cannot oppose two" * bool(busy))


def _charge(state: KnightlyState, knight: Knight, foes: list[Knight], marked: Counter[str]) -> Order | None:
    lance = next((i for i in blades(state, knight) if knight.sheet.weapons[i].kind is Kind.LANCE), None)
    if lance is None or not state.rules.lance_charge:
        return None
    rider = _holding(knight, lance)
    for foe in sorted(foes, key=lambda foe: marked[foe.name]):
        if not why_not_charge(state, rider, foe):
            return Order(CHARGE, (foe.name,), weapon=lance, reason="charges, for his horse's damage")
    return None


def _shoot(state: KnightlyState, knight: Knight, foes: list[Knight]) -> Order | None:
    for index, bow in enumerate(knight.sheet.weapons):
        archer = _holding(knight, index)
        if not bow.shoots or state.why_not_wield(knight, bow) or state.why_no_shot(archer):
            continue
        if blades(state, knight) and dist(knight.at, foes[0].at) <= state.pace(foes[0]) + 5:
            return None  # he would be caught with a bow in his hands
        marks = [
            (worth(blow(state, archer, foe, MISSILE)), foe.name)
            for foe in foes
            if not aiming.why_out_of_sight(state, archer, foe, bow.carries_ft)
            and not aiming.endangers_friends(state, archer, foe)
        ]
        if marks and (best := max(marks))[0] > 0:
            return Order("shoot", (best[1],), weapon=index, reason="shoots while he can")
    return None


def _in_the_fray(state: KnightlyState, knight: Knight) -> Order:
    engaging = state.engaging(knight) or state.engaging(state.carrier(knight))
    if knight.rider or not engaging:
        return HOLD
    weapon = _best_blade(state, knight, engaging[0])
    armed, before = _holding(knight, weapon), [foe for foe in engaging if knight.bearing(foe) not in REAR]
    if not (before or knight.prone):
        return Order("attack", (engaging[0].name,), weapon=weapon, reason="turns to face his foe")
    plans = list(_plans(state, armed, before[:_FOES_WEIGHED], engaging))
    _, order = max(plans, key=lambda plan: plan[0])
    order = replace(order, weapon=weapon)
    if 2 * knight.wounds >= knight.health and _is_beaten(state, knight):
        if knight.sheet.knight or knight.prone:
            return replace(order, yields=True, reason="yields: he is badly hurt, and the fight is lost")
        return Order("flee", reason="runs: he is badly hurt, and the fight is lost")
    return order


def _plans(
    state: KnightlyState, knight: Knight, foes: list[Knight], engaging: list[Knight]
) -> Iterator[Plan]:
    """Each with his share of all the harm that the round would do."""
    threats = {foe.name: blow(state, foe, knight) for foe in engaging if _goes_for(state, foe, knight)}
    open_to_all = {name: worth(made) for name, made in threats.items()}
    exposed = sum(open_to_all.values())

    def weighed(blows: list[Blow]) -> float:
        given, taken = [], exposed
        for made in blows:
            answer = threats.get(made.target.name)
            given.append(worth(made, answer) * _can_get_at(state, knight, made.target))
            taken += worth(answer, made) - open_to_all[made.target.name] if answer else 0
        # He wounds only one, so a second win counts only when the first fails.
        return _share(max(given) + (sum(given) - max(given)) * 0.7, taken)

    for foe in foes:
        verb = "hold" if knight.prone else "attack"
        unopposed = foe.name not in threats and len(state.engaging(foe)) > 1
        reason = f"strikes at {foe.name}, who looks busy with another" * unopposed
        yield weighed([blow(state, knight, foe)]), Order(verb, (foe.name,), reason=reason)
        if state.rules.berserk and knight.standing and _can_get_at(state, knight, foe) == 1:
            given = worth(blow(state, knight, foe, BERSERK)) * max(0, 1 - exposed)
            reason = "goes berserk: " + ("he can bear the blow" if threats else "nobody is fighting him")
            yield _share(given, exposed) / _WORTH_A_CHANGE, Order(GO_BERSERK, (foe.name,), reason=reason)
    assailants = [foe for foe in foes if foe.name in threats]
    for count in (2, 3) if state.rules.several_foes else ():
        for several in combinations(assailants, count):
            parts = divided(knight.arm.skill, [1] * count)
            blows = [blow(state, knight, foe, MELEE, part) for foe, part in zip(several, parts, strict=True)]
            names, reason = tuple(foe.name for foe in several), "divides his skill, to oppose them all"
            yield weighed(blows) / _WORTH_A_CHANGE, Order(DIVIDE, names, amounts=tuple(parts), reason=reason)
    yield from _errands(state, knight, foes or engaging, list(threats.values()), exposed)


def _errands(
    state: KnightlyState, knight: Knight, foes: list[Knight], threats: list[Blow], exposed: float
) -> Iterator[Plan]:
    """A round in which he does no harm is worth the fight that he has after it."""
    foe, spared = foes[0], max(0.01, 1 - exposed)
    if knight.prone:
        yield spared * _duel(state, knight, foe), replace(STAND, reason="gets up, though he opposes nobody")
    elif (index := arms.sword_near(state, knight)) is not None:
        sheet = replace(knight.sheet, weapons=(state.dropped[index][1],))
        rearmed = _duel(state, replace(knight, sheet=sheet, weapon=0), foe)
        yield spared * rearmed, Order(arms.PICK_UP, reason="picks up his sword, though he opposes nobody")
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
                _share(helped, exposed * (1 - nimble)),
                Order(DODGE, reason="dodges, while his friends strike"),
            )


def _can_get_at(state: KnightlyState, knight: Knight, foe: Knight) -> float:
    """A foe whom he cannot reach in this round is still worth a little, as a step toward the next."""
    feet = state.reach(knight, foe.width) + max(0, allowance(state, knight) - 1)
    return 1 if dist(knight.at, foe.at) <= feet else 0.3


def _goes_for(state: KnightlyState, foe: Knight, knight: Knight) -> bool:
    """A guess from the last round, since intentions are stated at once."""
    if not state.reaches(foe, knight) and not moving.turns_freely(state, foe):
        return False
    foes = open_to(state, foe) or state.engaging(foe)
    meant = [each for each in foes if each.name in foe.order.targets] or foes[:1]
    return any(each.name == knight.name for each in meant)


def _holding(knight: Knight, weapon: int | None) -> Knight:
    if weapon in (None, knight.weapon):
        return knight
    other = copy(knight)
    other.take_in_hand(weapon or 0)
    other.forget()
    return other


def _best_blade(state: KnightlyState, knight: Knight, foe: Knight) -> int | None:
    """None if it is the one in his hand."""
    usable = blades(state, knight)
    if len(usable) > 1:
        usable.sort(key=lambda i: -_duel(state, _holding(knight, i), foe) - 0.001 * (i == knight.weapon))
    return usable[0] if usable and usable[0] != knight.weapon else None


def _duel(state: KnightlyState, knight: Knight, foe: Knight) -> float:
    own, other = plain_blow(state, knight, foe), plain_blow(state, foe, knight)
    return _share(worth(own, other), worth(other, own))


def _share(given: float, taken: float) -> float:
    """With nothing to fear, more harm is still better."""
    return given / (given + taken + 0.01)


def _is_beaten(state: KnightlyState, knight: Knight) -> bool:
    """The computer never suggests to a player that he give up."""
    foes = state.foes(knight)
    if knight.player or not (state.rules.morale and foes):
        return False
    friends = [each for each in state.fighting() if each.side == knight.side]
    foe = state.nearest_first(knight, foes)[0]
    own = sum(_duel(state, each, foe) for each in friends) / len(friends)
    return _share(own * len(friends) ** 2, (1 - own) * len(foes) ** 2) < _HOPELESS
