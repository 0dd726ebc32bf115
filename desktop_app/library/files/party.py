"""What a party has in common. Its members are the fighters whose `parties` name it."""

from desktop_app.core.colours import Colour
from desktop_app.core.sheet import Coin, Name, Record


class Party(Record, frozen=True, kw_only=True):
    name: Name
    purse: Coin = 0
    colour: Colour | None = None  # of its cards; none: one that follows from its name
