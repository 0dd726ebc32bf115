"""The dialogs and pages of a fighter's life outside a fight: making, keeping, resting and advancing."""
