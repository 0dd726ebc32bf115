"""Records as rows of a table."""

from desktop_app.core.sheet import Gear


def gear_summary(item: Gear) -> str:
    return item.category.capitalize()
