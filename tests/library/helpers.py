import sqlite3
from contextlib import closing
from io import BytesIO

from hypothesis import HealthCheck, settings
from msgspec.structs import replace
from PIL import Image

from desktop_app.library import edits
from desktop_app.library.change import Kind, key_of
from desktop_app.library.transfer.exporting import everything
from desktop_app.library.transfer.importing import plan_bytes
from desktop_app.rulesets.registry import ruleset_named

WULF, FRANK, AXE = "styles-wulf", "styles-frank", "styles-weapon-hand-axe"
HAMMER = "Name,Kg,Hands,Combat,Damage\nWar hammer,1.8,1,1/2/3/1/0,3/3/0/1\n"

fuzzing = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


def picture(colour="red", kind="PNG", size=(8, 8), mode="RGB"):
    Image.new(mode, size, colour).save(out := BytesIO(), kind)
    return out.getvalue()


def do(library, change):
    library.apply(change)
    return change


def edit(library, kind, id, **values):
    return do(library, edits.save(library, replace(library.item(kind, id), **values)))


def added(library, item):
    (id,) = do(library, edits.add(library, item)).ids(key_of(item).kind)
    return id


def bring(library, data, name="file"):
    plan = plan_bytes(library, data.encode() if isinstance(data, str) else data, name)
    library.apply(plan.change)
    return plan


def contents(library):
    return library.stored(everything(library))


def names(library, kind=Kind.FIGHTER, *args, **more):
    return [entry.name for entry in library.entries(kind, *args, **more)]


def duel(library, first=WULF, second=FRANK):
    return ruleset_named("styles").duel(library.fighter(first), library.fighter(second))


def played_out(session):
    while not session.state.outcome:
        session.proceed()
    return session.state.outcome


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()
