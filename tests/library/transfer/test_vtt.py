import json
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from desktop_app.core.errors import BadInput
from desktop_app.fight.map import Door
from desktop_app.library.change import Kind, key_of
from desktop_app.library.fights import playing
from desktop_app.library.files.document import parse_document
from desktop_app.library.transfer.exporting import export
from desktop_app.library.transfer.importing import plan_bytes
from desktop_app.library.transfer.vtt import read_map
from desktop_app.printing.material import Material
from desktop_app.printing.options import Layout, Options, Paper
from desktop_app.printing.printout import printout
from desktop_app.rulesets.staging import cast
from tests.cast import CAST
from tests.fights import played_out
from tests.library.helpers import bring


def picture(kind="PNG"):
    data = BytesIO()
    Image.effect_noise((400, 300), 60).save(data, kind)
    return data.getvalue()


def spots(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


IMAGE = picture()


def vtt(**changes):
    """Two rooms of a larger drawing, whose corner is at (10, 20)."""
    plain = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 50},
        "line_of_sight": [spots((14, 5), (14, 22)), spots((14, 23), (14, 26)), spots((0, 0), (3, 0), (3, 3))],
        "objects_line_of_sight": [spots((11, 21), (11.5, 21.25))],
        "portals": [{"bounds": spots((14, 22), (14, 23)), "closed": True, "rotation": 1.57}],
        "lights": [{"range": 3}],
        "image": b64encode(IMAGE).decode(),
    }
    return json.dumps(plain | changes).encode()


def imported(library, data, name="Crypt.dd2vtt", **options):
    plan = plan_bytes(library, data, name, **options)
    library.apply(plan.change)
    return library.setup(plan.steps[0].id)


def test_it_is_measured_from_the_pictures_corner_and_cut_off_at_its_edge():
    map, remarks = read_map(vtt())
    assert map.rows == ("....",) * 3
    assert map.walls == ((20, 0, 20, 10), (20, 15, 20, 30), (5, 5, 7.5, 6.2))
    assert map.doors == (Door((20, 10, 20, 15)),)
    assert (map.picture.image, map.picture.feet) == (IMAGE, 40)
    assert "outside the picture" in remarks[1]
    assert read_map(vtt(), 10)[0].doors == (Door((40, 20, 40, 30)),)


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
def test_other_pictures_and_files_as_people_save_them(library, kind):
    data = vtt(image=f"data:image/x;base64,{b64encode(picture(kind)).decode()}", objects_line_of_sight=None)
    assert imported(library, data.decode().encode("utf-16"), "CRYPT.UVTT").encounter.map.picture
    assert imported(library, b"\xef\xbb\xbf" + data, "crypt.json").encounter.name == "crypt"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{}", "“resolution” is missing"),
        (vtt()[:500], "JSON"),
        (vtt(resolution={"map_size": {"x": 500, "y": 6}}), "2,500' by 30'"),
        (vtt(resolution={"map_size": {"x": 0, "y": 6}}), "0' by 30'"),
        (vtt(line_of_sight=[[{"x": "a", "y": 1}]]), "must be a number"),
        (vtt(portals=[{"bounds": spots((1, 1))}]), "exactly 2"),
        (vtt(image="abcde"), "base64"),
        (vtt(image=b64encode(IMAGE[:900]).decode()), "a whole PNG, JPEG or WebP"),
        (vtt(line_of_sight=[spots((10, 20), (11, 21)) * 150_000]), "299,999 walls|300,000 walls"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_or_oversized_map_is_refused_with_its_cause(library, data, cause):
    with pytest.raises(BadInput, match=cause):
        plan_bytes(library, data, "bad.dd2vtt")


def test_a_second_import_adds_nothing(library):
    imported(library, vtt())
    assert not plan_bytes(library, vtt(), "Crypt.dd2vtt").change


@pytest.mark.parametrize("inside", [True, False])
def test_its_export_plays_once_fighters_are_filled_in_by_hand(library, inside):
    plain = json.loads(export(library, [key_of(imported(library, vtt()))]).data)
    (setup,) = plain["encounters"]
    (setup if inside else plain)["fighters"] = [{"name": "Orc", "ruleset": "oldschool", "hp": 5}]
    setup["encounter"]["combatants"] = [
        {"name": side, "fighter": "Orc", "side": side, "at": [x, 25], "facing": "N"}
        for side, x in (("a", 5), ("b", 35))
    ]
    state = played_out(parse_document(json.dumps(plain).encode()).setup(), 1)[0]
    assert state.map.doors[0].open
    assert state.outcome.winner


def test_a_picture_is_kept_once_in_the_library_and_in_a_file_and_never_in_a_node(library, other):
    crypt = imported(library, vtt())
    peopled = cast.add(cast.add(crypt, [CAST["Wulf"]], "a"), [CAST["Frank"]], "b")
    fight = library.item(Kind.FIGHT, playing.start_fight(library, peopled))
    assert sum(map(len, fight.progress.nodes)) < len(IMAGE) / 10
    with library.transaction() as sql:
        assert sql.exec_driver_sql("select count(*) from portraits").scalar() == 1
    data = export(library, [key_of(crypt), key_of(fight)]).data
    assert data.count(b64encode(IMAGE)) == 1
    bring(other, data)
    assert other.setup(crypt.encounter.id) == crypt
    assert other.item(Kind.FIGHT, fight.id).setup.encounter.map == crypt.encounter.map


@pytest.mark.parametrize("line_art", [False, True])
def test_it_prints_with_its_picture_or_as_line_art(library, line_art):
    pdf = printout(Material(setup=imported(library, vtt())), Options(Layout.MAP, Paper.A4, line_art=line_art))
    assert (b"DCTDecode" in pdf.data) != line_art
