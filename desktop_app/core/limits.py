"""Stated limits, well above real use. Input past one is refused before any work is done on it."""

FILE_BYTES = 200_000_000
NESTING = 32  # lists and objects inside one another, in a file
SHEET_ROWS = 100_000
SHEET_CELLS = 10_000_000  # rows × columns
NAME_LENGTH = 200
NOTES_LENGTH = 20_000
LIST_LENGTH = 200  # weapons, pack items, modifiers or tags on one sheet
JOURNAL_LENGTH = 5000
REST_DAYS = 3650
CREATED = 10_000  # fighters at a time
PORTRAIT_BYTES = 2_000_000
PORTRAIT_PIXELS = 50_000_000
MAP_SQUARES = 200  # each way
MATCHUP_KINDS = 100  # different fighters whose matchups are printed
MAP_PAGES = 200  # of a printed battle map
COMBATANTS = 500
DICE_COUNT = 100
DIE_SIDES = 1000
OPEN_END = 20  # how far past its faces an open-ended die that is typed in may have gone
SAMPLED_FIGHTS = 100_000_000
