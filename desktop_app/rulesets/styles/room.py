"""How many can get at one fighter."""

from desktop_app.grid.bearing import ahead
from desktop_app.grid.blows import open_to
from desktop_app.grid.body import SIZE_POINTS, Size
from desktop_app.rulesets.styles.state import StylesState, Warrior

_FULL = 1 + 1e-9  # shares are fractions, and six sixths must fit


def most_attackers(state: StylesState, target: Warrior, attacker: Warrior, close: bool) -> int:
    """How many attackers of this one's size can get at the target."""
    most = 6 + 2 * (SIZE_POINTS[target.sheet.size] - SIZE_POINTS[attacker.sheet.size])
    most -= 2 * state.board.is_solid(ahead(target.at, target.facing, -3))
    return max(1, most // 2 if close else most)


class Room:
    """The room around each target, of which each attacker takes a share; those in close combat have theirs.

    With `closing`, it is reckoned as if that fighter were in close combat.
    """

    def __init__(self, state: StylesState, closing: Warrior | None = None) -> None:
        self._state = state
        self._closing = closing
        self._taken: dict[str, float] = {}
        self._shares: dict[tuple[str, Size], float] = {}

    def has(self, attacker: Warrior, target: Warrior) -> bool:
        """Whether there is room for the attacker at the target, and around the target's mount if he rides."""
        if self._used(target) + self._share(target, attacker) > _FULL:
            return False
        return not target.rides or self.has(attacker, self._state.carrier(target))

    def take(self, attacker: Warrior, target: Warrior) -> None:
        self._taken[target.name] = self._used(target) + self._share(target, attacker)
        if target.rides:
            self.take(attacker, self._state.carrier(target))

    def keep(self, attacker: Warrior) -> None:
        """Set aside his place at those whom he struck last, for he has his turn in another step."""
        for foe in open_to(self._state, attacker):
            if foe.name in attacker.last_targets:
                self.take(attacker, foe)

    def _share(self, body: Warrior, attacker: Warrior) -> float:
        if (key := (body.name, attacker.sheet.size)) not in self._shares:
            close = body is self._closing or self._state.in_close(body)
            self._shares[key] = 1 / most_attackers(self._state, body, attacker, close)
        return self._shares[key]

    def _used(self, body: Warrior) -> float:
        if body.name not in self._taken:
            state = self._state
            self._taken[body.name] = sum(
                self._share(body, state.combatants[name])
                for each in (state.together(body) if body.rider else (body,))
                if state.in_close(each)
                for name in state.bout_of[each.name].against(each.name)
            )
        return self._taken[body.name]
