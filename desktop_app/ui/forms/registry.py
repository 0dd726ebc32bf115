"""The forms of each ruleset. Adding a ruleset takes a line here."""

from desktop_app.ui.forms import army, knightly, oldschool, styles
from desktop_app.ui.forms.form import Form
from desktop_app.ui.forms.gear_form import GearForm
from desktop_app.ui.forms.oldschool_spell import SpellForm

# By the `ruleset` of a sheet: its form, then the forms of its gear.
_FORMS: dict[str, tuple[type[Form], tuple[type[GearForm], ...]]] = {
    "styles": (styles.StylesForm, (styles.WeaponForm, styles.ArmorForm, styles.ShieldForm, styles.HorseForm)),
    "oldschool": (
        oldschool.SchoolForm,
        (oldschool.WeaponForm, oldschool.ArmorForm, oldschool.ShieldForm, SpellForm),
    ),
    "knightly": (
        knightly.KnightlyForm,
        (knightly.WeaponForm, knightly.ArmorForm, knightly.ShieldForm, knightly.HorseForm),
    ),
    "army": (army.ArmyForm, (army.ArmorForm,)),
}

SHEET_FORMS = {ruleset: sheet for ruleset, (sheet, _) in _FORMS.items()}
GEAR_FORMS = {(form.fresh.ruleset, form.fresh.category): form for _, gear in _FORMS.values() for form in gear}
