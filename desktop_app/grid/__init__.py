"""The 10' grid. It reports situations; each ruleset turns them into terms of its own rolls."""
