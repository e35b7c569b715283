"""A picture becomes a small, upright JPEG with no metadata, or is refused with its cause."""

import io
import random
import struct

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.album import photograph_of
from tests.storage.photographs import HEIC, on_its_side, saved


def kept(data):
    """Gives the picture as it is stored, once its file is known to hold nothing else."""
    photograph = photograph_of(data)
    image = Image.open(io.BytesIO(photograph.data))
    assert (image.format, image.size) == ("JPEG", (photograph.width, photograph.height))
    assert [name for name, _ in image.applist] == ["APP0"] and b"PRIVATE" not in photograph.data
    assert max(image.size) <= 1400 and len(photograph.data) <= 300_000
    return image


def is_upright(image):
    top, foot = image.getpixel((image.width - 3, 2)), image.getpixel((2, image.height - 3))
    return image.height > image.width and top[0] > 200 > top[2] and foot[2] > 200 > foot[0]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(("size", "stored"), [((64, 32), (32, 64)), ((4200, 600), (200, 1400))])
def test_a_picture_is_turned_upright_scaled_down_and_stripped(kind, size, stored):
    image, exif = on_its_side(size)
    data = saved(image, kind, exif=exif, xmp=b"<x>PRIVATE</x>", comment=b"PRIVATE comment")
    image = kept(data)
    assert b"PRIVATE" in data and is_upright(image) and image.size == stored


def test_an_iphones_picture_is_turned_only_once():
    assert b"PRIVATE" in HEIC.read_bytes() and is_upright(kept(HEIC.read_bytes()))


def test_a_picture_with_a_second_one_inside_gives_its_first():
    image, exif = on_its_side((64, 32))
    assert is_upright(kept(saved(image, "MPO", exif=exif, save_all=True, append_images=[Image.new("RGB", (8, 8))])))


@pytest.mark.parametrize("tag", [0x0100, 0x011A, 0x0128], ids=["width", "resolution", "unit"])
def test_a_wrongly_typed_tag_does_not_stop_the_turning(tag):
    # The second tag should hold a number, and holds text.
    tags = struct.pack("<HHII", 0x0112, 3, 1, 6) + struct.pack("<HHI4s", tag, 2, 4, b"abc\0")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    assert is_upright(kept(saved(on_its_side((64, 32))[0], "JPEG", exif=exif)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0rubbish!", b"Exif\0\0II*\0\xff\xff", b"Exif\0\0II*\0\x08\0\0\0\x09\0abc"])
def test_tags_that_cannot_be_read_are_passed_over(kind, exif):
    assert kept(saved(Image.new("RGB", (64, 32)), kind, exif=exif)).size == (64, 32)


@pytest.mark.parametrize("packed", [False, True])
def test_a_png_with_megabytes_of_text_is_no_damaged_one(packed):
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", "PRIVATE " * 200_000, zip=packed)
    assert kept(saved(Image.new("RGB", (64, 32)), "PNG", pnginfo=notes)).size == (64, 32)


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "PNG"), ("P", "PNG"), ("RGB", "WEBP")])
def test_a_colour_profile_is_applied(mode, kind):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    red, _, blue = kept(saved(Image.new(mode, (16, 16), "red"), kind, icc_profile=swapped)).getpixel((8, 8))
    assert red < 20 and blue > 235


def test_a_damaged_colour_profile_is_passed_over():
    assert kept(saved(Image.new("RGB", (16, 16), "red"), "JPEG", icc_profile=b"PRIVATE")).getpixel((8, 8))[0] > 235


def test_noise_is_shrunk_until_it_fits():
    noise = Image.frombytes("RGB", (1400, 1000), random.Random(1).randbytes(1400 * 1000 * 3))
    assert kept(saved(noise, "PNG", compress_level=0)).width < 1400


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIC"])
@pytest.mark.parametrize("share", [0.1, 0.5, 0.95])
def test_a_picture_that_is_cut_off_is_refused_as_damaged(kind, share):
    noise = Image.frombytes("RGB", (64, 64), random.Random(1).randbytes(64 * 64 * 3))
    data = HEIC.read_bytes() if kind == "HEIC" else saved(noise, kind)
    with pytest.raises(Refusal, match="damaged, or its end is missing"):
        photograph_of(data[: int(len(data) * share)])


@pytest.mark.parametrize(
    "data",
    [b"", b"Dear diary", b"%PDF-1.4", b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", saved(Image.new("RGB", (8, 8)), "TIFF")],
    ids=["nothing", "text", "PDF", "film", "TIFF"],
)
def test_a_foreign_file_is_refused_with_the_kinds_that_are_taken(data):
    with pytest.raises(Refusal, match="not a JPEG, PNG, HEIC or WebP"):
        photograph_of(data)
