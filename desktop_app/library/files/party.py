"""What a party owns together. Its members are the fighters whose `parties` name it."""

from desktop_app.core.sheet import Coin, Name, Record


class Party(Record, frozen=True, kw_only=True):
    name: Name
    purse: Coin = 0
