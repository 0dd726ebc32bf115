"""Building an encounter. Each edit is a pure function from a `Setup` to a `Setup`, or raises `BadInput`."""
