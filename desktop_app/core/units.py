"""Weights are counted in whole grams and places in whole feet; units only change what is shown."""

import re
from enum import StrEnum

from desktop_app.core.errors import BadInput

GRAMS_PER_POUND = 453.59237
METRES_PER_FOOT = 0.3048


class Units(StrEnum):
    METRIC = "metric"
    IMPERIAL = "imperial"

    @property
    def weight_unit(self) -> str:
        return "kg" if self is Units.METRIC else "lb"

    @property
    def _grams_each(self) -> float:
        return 1000 if self is Units.METRIC else GRAMS_PER_POUND

    def amount(self, weight: int) -> str:
        """Grams as a bare number of these units. Kilograms are exact, since a gram can cross a limit."""
        return decimal(weight / self._grams_each, 3 if self is Units.METRIC else 1)

    def weight(self, weight: int) -> str:
        return f"{self.amount(weight)} {self.weight_unit}"

    def to_grams(self, amount: float) -> int:
        return round(amount * self._grams_each)

    def range(self, metres: float) -> str:
        return f"{decimal(metres, 1)} m" if self is Units.METRIC else f"{round(feet(metres))}'"


def grams(kg: float) -> int:
    return round(kg * 1000)


def feet(metres: float) -> float:
    return metres / METRES_PER_FOOT


def decimal(value: float, places: int) -> str:
    return f"{value:.{places}f}".rstrip("0").rstrip(".") if places else f"{value:.0f}"


def parse_decimal(text: str) -> float:
    """Read `1.3` or `1,3`, whatever the locale. Neither mark ever separates thousands."""
    plain = text.strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", plain, re.ASCII):
        whole, decimals = plain.replace(",", ""), plain.replace(",", ".")
        raise BadInput(f"“{plain}” could mean {whole} or {decimals}; write one of those")
    if not re.fullmatch(r"[+-]?(\d{1,12}[.,]?\d*|[.,]\d+)", plain, re.ASCII):
        raise BadInput(f"“{plain}” is not a number" if plain else "a number is needed")
    return float(plain.replace(",", "."))
