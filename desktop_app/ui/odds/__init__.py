"""Odds and advice in the windows. The work itself is done by `desktop_app.odds`, which knows no Qt."""
