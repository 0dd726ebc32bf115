"""How many can get at one fighter."""

from desktop_app.grid.bearing import ahead
from desktop_app.grid.body import SIZE_POINTS
from desktop_app.rulesets.styles.state import StylesState, Warrior

_FULL = 1 + 1e-9  # shares are fractions, and six sixths must fit


def most_attackers(state: StylesState, target: Warrior, attacker: Warrior, close: bool) -> int:
    """If all were of this attacker's size."""
    most = 6 + 2 * (SIZE_POINTS[target.sheet.size] - SIZE_POINTS[attacker.sheet.size])
    most -= 2 * state.board.is_solid(ahead(target.at, target.facing, -3))
    return max(1, most // 2 if close else most)


class Room:
    """Each attacker takes his share of the room around a target; those in close combat have theirs already.

    With `closing`, it is reckoned as if that fighter were in close combat.
    """

    def __init__(self, state: StylesState, closing: Warrior | None = None) -> None:
        self._state, self._closing = state, closing
        self._taken: dict[str, float] = {}

    def has(self, attacker: Warrior, target: Warrior) -> bool:
        return all(self._used(body) + self._share(body, attacker) <= _FULL for body in self._bodies(target))

    def take(self, attacker: Warrior, target: Warrior) -> None:
        for body in self._bodies(target):
            self._taken[body.name] = self._used(body) + self._share(body, attacker)

    def _bodies(self, target: Warrior) -> tuple[Warrior, ...]:
        """A rider's attackers also take up room around his mount."""
        return self._state.together(target) if target.rides else (target,)

    def _share(self, body: Warrior, attacker: Warrior) -> float:
        close = body is self._closing or self._state.in_close(body)
        return 1 / most_attackers(self._state, body, attacker, close)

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
