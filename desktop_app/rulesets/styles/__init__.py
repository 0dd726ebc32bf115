"""Five Styles: score tables, encumbrance and six-second segments."""
