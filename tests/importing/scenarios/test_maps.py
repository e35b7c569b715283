"""A picture of any sort becomes a small, upright, clean map, or is refused with its cause."""

import base64
import io
import random
import struct
import zlib

import pytest
from attrs import evolve
from PIL import Image, PngImagePlugin

from sedan_assistant.importing.scenarios.files import parse_scenario, scenario_bytes, starter_scenarios
from sedan_assistant.importing.scenarios.maps import LONGEST_SIDE, MAX_KEPT_BYTES, checked_map, map_of
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import Map, Scenario
from tests.storage.photographs import HEIC


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def photograph(size=(2400, 1200)):
    """It is stored on its side, with the place where it was taken. Upright, its top half is red."""
    image, exif = Image.new("RGB", size, "blue"), Image.Exif()
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif[0x0112], exif[0x010E] = 6, "PRIVATE place"
    return saved(image, "JPEG", exif=exif, comment=b"PRIVATE comment")


def opened(picture):
    return Image.open(io.BytesIO(data := base64.b64decode(picture.picture))), data


@pytest.mark.parametrize("size", [(2400, 1200), (200, 100)])
def test_a_photograph_is_turned_upright_scaled_down_and_stripped(size):
    image, data = opened(picture := map_of(photograph(size)))
    assert image.size == (min(size[0], LONGEST_SIDE) // 2, min(size[0], LONGEST_SIDE))
    assert image.getpixel((10, 10))[0] > 200 and b"PRIVATE" not in data and not image.getexif()
    assert checked_map(picture) == picture


@pytest.mark.parametrize("data", [HEIC.read_bytes(), saved(Image.new("RGB", (32, 64)), "WEBP")], ids=["HEIC", "WebP"])
def test_a_map_of_another_kind_becomes_a_jpeg(data):
    image, _ = opened(picture := map_of(data))
    assert (image.format, image.size) == ("JPEG", (32, 64)) and checked_map(picture) == picture


def test_a_pngs_notes_and_a_tail_after_a_picture_are_dropped():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "PRIVATE")
    plain = Image.new("RGB", (50, 50))
    for data in (saved(plain, "PNG", pnginfo=notes), saved(plain, "JPEG") + b"PRIVATE film"):
        assert b"PRIVATE" not in opened(map_of(data))[1]


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "shown"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("I;16", 0x8000, "PNG", 128),
        ("1", 1, "PNG", 255),
        ("CMYK", (0, 0, 0, 255), "JPEG", 0),
    ],
)
def test_every_sort_of_pixel_keeps_its_look(mode, colour, kind, shown):
    image, _ = opened(map_of(saved(Image.new(mode, (40, 40), colour), kind)))
    assert abs(image.getpixel((5, 5))[0] - shown) < 3


def test_noise_is_shrunk_until_it_fits():
    noise = Image.frombytes("RGB", (1500, 1500), random.Random(1).randbytes(1500 * 1500 * 3))
    assert len(opened(map_of(saved(noise, "PNG", compress_level=0)))[1]) <= MAX_KEPT_BYTES


def claiming(width, height):
    data = saved(Image.new("RGB", (8, 8)), "PNG")
    head = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + head + struct.pack(">I", zlib.crc32(head)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (photograph()[:9000], "damaged"),
        (saved(Image.effect_noise((90, 90), 50), "PNG")[:900], "damaged"),
        (b"\x89PNG\r\n\x1a\nrubbish", "damaged"),
        (saved(Image.new("RGB", (8, 8)), "GIF"), "not a JPEG, PNG, HEIC or WebP"),
        (b"", "not a JPEG, PNG, HEIC or WebP"),
        (claiming(10_000, 9_000), "80 megapixels"),
        (claiming(60_000, 60_000), "80 megapixels"),
    ],
    ids=range(7),
)
def test_a_bad_picture_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        map_of(data)


def test_a_map_travels_inside_the_file_and_is_cleaned_however_it_got_there(tables):
    dirty = Scenario("Mill", map=Map(base64.b64encode(photograph()).decode()))
    read = parse_scenario(tables, scenario_bytes(dirty).decode())
    assert read == evolve(dirty, map=map_of(photograph())) == parse_scenario(tables, scenario_bytes(read).decode())


@pytest.mark.parametrize("line", ['map = "/etc/map.png"', 'map.picture = "my map.png"'])
def test_a_scenario_never_names_another_file(tables, line):
    with pytest.raises(Refusal, match="never names another file"):
        parse_scenario(tables, f'title = "Mill"\n{line}')


def test_each_suggestion_has_a_map_of_its_own(tables):
    assert len({each.map.picture for each in starter_scenarios(tables)}) == 5
