"""From one wound to the next: the initiative passes to and fro, and the style may change."""

from functools import lru_cache

from desktop_app.rulesets.styles.solver.exchange import Exchange

NO_LIMIT = 2**40  # segments
NOTHING = 1e-18  # a chance that is lost in rounding
_TIES = 20  # so many in a row are too unlikely to count

Row = tuple[float, float, float, float]  # by turn
_Square = tuple[float, float, float, float]  # 2 × 2, row by row: from a style to a style
_ZERO, _ONE = (0.0, 0.0, 0.0, 0.0), (1.0, 0.0, 0.0, 1.0)


@lru_cache(maxsize=4096)
def next_wound(exchange: Exchange, policy: int, segments: int = NO_LIMIT) -> tuple[Row, Row, Row, Row]:
    """From each turn, the chance that the next wound is dealt on each turn, within so many segments.

    `policy` has the bit `1 << turn` set for each turn on which the holder switches.
    """
    chances = exchange.chances
    switch = [chance * (policy >> turn & 1) for turn, chance in enumerate(chances)]
    wound = [chance - instead for chance, instead in zip(chances, switch, strict=True)]
    goes_on = [(1 - chances[h], switch[h], switch[h + 2], 1 - chances[h + 2]) for h in (0, 1)]
    rows = [[0.0] * 4 for _ in chances]
    for holder, foe in ((0, 1), (1, 0)):
        rounds, last = _series(_times(goes_on[holder], goes_on[foe]), segments // 2)
        own = _plus(rounds, last) if segments % 2 else rounds
        for who, visits in ((holder, own), (foe, _times(rounds, goes_on[holder]))):
            for cell, count in enumerate(visits):
                turn = 2 * (cell % 2) + who
                rows[2 * (cell // 2) + holder][turn] = count * wound[turn]
    first, second, third, fourth = ((a, b, c, d) for a, b, c, d in rows)
    return first, second, third, fourth


@lru_cache(maxsize=4096)
def after_rolling(exchange: Exchange, policy: int, close: bool, segments: int) -> tuple[Row, float]:
    """As a row of `next_wound`, from a roll for initiative; and the chance that a tie wounds both at once."""
    lead = exchange.leads[close]
    first = 2 * close
    second = 2 * close + 1
    tie = max(0, 6 - abs(lead)) / 36
    ahead = sum(max(0, min(6, roll + lead - 1)) for roll in range(1, 7)) / 36
    one, other = exchange.chances[first], exchange.chances[second]
    again = tie * (1 - one) * (1 - other)  # nothing comes of this segment, and they roll once more
    # The segments left at each roll, with the chance of coming to it. Mostly a wound is sure to come in time.
    spare = next_wound(exchange, policy, max(0, segments - _TIES))
    if segments == NO_LIMIT or min(sum(spare[first]), sum(spare[second])) > 1 - 1e-15:
        rolls = [(spare, 1 / (1 - again))]
    else:
        rolls = [(next_wound(exchange, policy, segments - n), again**n) for n in range(min(segments, _TIES))]
    row = [0.0] * 4
    ties = tie * sum(chance for _, chance in rolls)
    for held, chance in rolls:
        for turn, (mine, his) in enumerate(zip(held[first], held[second], strict=True)):
            row[turn] += chance * (ahead * mine + max(0, 1 - ahead - tie) * his)
    row[first] += ties * one * (1 - other)
    row[second] += ties * other * (1 - one)
    return (row[0], row[1], row[2], row[3]), ties * one * other


def _series(square: _Square, count: int) -> tuple[_Square, _Square]:
    """The sum of a matrix's first `count` powers, and the next power, found by doubling."""
    total, power, block = _ZERO, _ONE, _ONE
    while count:
        if sum(square) < NOTHING:
            return _plus(total, _times(power, block)), _ZERO
        if count % 2:
            total, power = _plus(total, _times(power, block)), _times(power, square)
        block, square = _plus(block, _times(square, block)), _times(square, square)
        count //= 2
    return total, power


def _times(x: _Square, y: _Square) -> _Square:
    (a, b, c, d), (e, f, g, h) = x, y
    return a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h


def _plus(x: _Square, y: _Square) -> _Square:
    return x[0] + y[0], x[1] + y[1], x[2] + y[2], x[3] + y[3]
