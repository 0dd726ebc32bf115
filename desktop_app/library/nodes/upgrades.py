"""The steps from each released version of a node to the next.

An upgrader works on plain data, and imports no rules: what it knows of its version must stay true for ever.
It is given a node, that node's parent if it is at hand, and the id of the ruleset. The sheets and gear in a
node are a Tiltyard document, which the upgraders of the file format see to.
"""

from collections.abc import Callable
from typing import Any

from desktop_app.library.nodes import version_1

Plain = dict[str, Any]
UPGRADERS: tuple[Callable[[Plain, Plain | None, str], Plain], ...] = (version_1.upgraded,)
