"""The windows. Nothing outside this package imports Qt."""

from desktop_app.ui.overrides import guard_all_overrides

guard_all_overrides()
