"""What the Fighters and Armory pages share: a searchable list beside an editor."""
