"""Setting up and driving fights in tests, for any ruleset."""

from collections import defaultdict, deque

from msgspec.structs import replace

from desktop_app.core.dice import Roller
from desktop_app.fight.encounter import Encounter, Entrant, Facing, Setup
from desktop_app.fight.events import Attack
from desktop_app.fight.history import History
from desktop_app.fight.map import Map
from desktop_app.fight.questions import Choice, Decision, Orders
from desktop_app.fight.session import Session, first_node
from desktop_app.fight.stepper import Autopilot, play
from desktop_app.library.fights.storing import packed_node, read_history
from desktop_app.rulesets.careers.aftermath import Aftermath, Choices
from desktop_app.rulesets.registry import ruleset_named
from tests.cast import CAST

OPEN = ("." * 20,) * 20


def man(name, sheet, side, x, y, facing="N", **more):
    """A combatant for `setup`. `sheet` is a fighter, or the name of one of the cast."""
    sheet = CAST[sheet] if isinstance(sheet, str) else sheet
    more.setdefault("tactics", "hold")
    return replace(sheet, name=name), Entrant(
        name=name, fighter=name, side=side, at=(x, y), facing=Facing(facing), **more
    )


def setup(*men, map=OPEN, ruleset="", surprised=(), **rules):
    sheets, entrants = zip(*men, strict=True)
    encounter = Encounter(
        ruleset=ruleset,
        map=map if isinstance(map, Map) else Map(tuple(map)),
        rules=rules,
        combatants=entrants,
        surprised=surprised,
    )
    return Setup(sheets, encounter)


def with_all(scene, **changes):
    """The same set-up, with these fields changed in every entrant."""
    entrants = tuple(replace(each, **changes) for each in scene.encounter.combatants)
    return replace(scene, encounter=replace(scene.encounter, combatants=entrants))


def session(scene, seed=1):
    ruleset = ruleset_named(scene.ruleset)
    return Session(ruleset, History([first_node(ruleset.begin(scene), seed)]))


def played_out(scene, seed):
    """The last state and all the events of a fight left to the computer."""
    ruleset = ruleset_named(scene.ruleset)
    state = ruleset.begin(scene)
    return state, play(ruleset, state, Autopilot(ruleset, state, Roller(seed)))


class Arena:
    """A fight played a segment at a time. `arena["Wulf"]` is a combatant."""

    def __init__(self, *men, **options):
        scene = men[0] if isinstance(men[0], Setup) else setup(*men, **options)
        self.ruleset = ruleset_named(scene.ruleset)
        self.state = self.ruleset.begin(scene)
        self.events, self.offered = [], {}

    def __getitem__(self, name):
        return self.state.combatants[name]

    def assess(self, name, order):
        return self.ruleset.assess(self.state, name, order)

    def segment(self, dice=None, orders=None, choices=None, otherwise=lambda asked: asked.sides):
        """Each one's `dice` must all be used; past them he rolls `otherwise`: by default a miss in
        Five Styles. Returns the attacks, by attacker and target. `offered` has the keys of each one's choice.
        """
        rolls = defaultdict(deque, {name: deque(shown) for name, shown in (dice or {}).items()})

        def roll(asked):
            shown = rolls[asked.actor].popleft() if rolls[asked.actor] else otherwise(asked)
            assert 1 <= shown <= asked.sides, asked
            return shown

        def answer(question):
            if isinstance(question, Orders):
                for name, order in (orders or {}).items():
                    assert self.assess(name, order).refusal == ""
                return self.ruleset.orders(self.state, question.actors) | (orders or {})
            if isinstance(question, Choice):
                self.offered[question.actor] = question.keys
                wanted = (choices or {}).get(question.actor)
                return (
                    Decision(wanted) if wanted in question.keys else self.ruleset.decide(self.state, question)
                )
            return [roll(each) for each in question] if isinstance(question, list) else roll(question)

        self.offered = {}
        self.events = play(self.ruleset, self.state, answer, self.state.segment)
        assert not any(rolls.values()), f"unused dice: {dict(rolls)}"
        return {(e.actor, e.target): e for e in self.events if isinstance(e, Attack)}

    def log(self):
        """The words of the last segment."""
        return " ".join(event.words() for event in self.events)


def terms(attack):
    return dict(attack.terms)


def reopened(fight):
    """A session that begins at this one's head, after that was stored and read again."""
    head = replace(fight.history.head, number=0, parent=None)
    return Session(fight.engine, read_history(fight.engine, [packed_node(fight.engine, head)], 0, 0))


def restored(ruleset, state):
    """A state between two steps, after it was stored and read again."""
    return read_history(ruleset, [packed_node(ruleset, first_node(state, 0))], 0, 0).head.state()


def aftermath_of(scene, state, kept=(), roster=None, **choices):
    made = Aftermath(ruleset_named(scene.ruleset), scene, state, roster or {})
    made.choices = Choices(kept=set(kept), **choices)
    return made
