"""Controls that the pages and windows share."""
