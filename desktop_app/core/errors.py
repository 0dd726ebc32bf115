"""The error that users are meant to read."""


class BadInput(ValueError):
    """Something typed, imported or ordered cannot be used. `place` says where, `cause` says why."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.place = place

    def within(self, outer: str) -> "BadInput":
        return BadInput(self.cause, f"{outer}: {self.place}" if self.place else outer)
