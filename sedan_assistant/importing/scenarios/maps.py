"""A scenario's map: any PNG or JPEG, made upright, small, and free of its metadata."""

import warnings
from base64 import b64decode, b64encode, encodebytes
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import Map

MAX_FILE_BYTES = 100_000_000
MAX_PIXELS = 80_000_000
LONGEST_SIDE = 1600
MAX_KEPT_BYTES = 600_000
_TOO_LARGE = f"It has more than the limit of {MAX_PIXELS // 1_000_000} megapixels."
# What any JPEG file says of its own encoding.
_PLAIN_INFO = {"jfif", "jfif_version", "jfif_unit", "jfif_density"}


def map_of(data: bytes) -> Map:
    """Makes a map of a picture's bytes, or refuses. A picture that is clean and small is kept byte for byte."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"It is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Refusal(_TOO_LARGE)
            return Map(encodebytes(data if _is_clean(image, data) else _cleaned(image)).decode())
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        foreign = isinstance(error, UnidentifiedImageError) and not data.startswith((b"\x89PNG", b"\xff\xd8\xff"))
        raise Refusal(
            "It is not a PNG or JPEG picture." if foreign else "It is damaged, or its end is missing."
        ) from None


def _is_clean(image: Image.Image, data: bytes) -> bool:
    if len(data) > MAX_KEPT_BYTES or max(image.size) > LONGEST_SIDE or image.mode not in ("RGB", "P"):
        return False
    # A PNG's notes can come after its pixels, and a phone can add a film after the end of a JPEG.
    image.load()
    ends = data.endswith((b"IEND\xaeB`\x82", b"\xff\xd9"))
    return (
        ends
        and set(image.info) <= _PLAIN_INFO
        and len(getattr(image, "applist", ())) < 2
        and not getattr(image, "private_chunks", ())
    )


def _cleaned(image: Image.Image) -> bytes:
    is_drawing = image.format == "PNG"
    if image.mode.startswith("I"):
        image = image.point(lambda grey: grey / 256)
    if image.mode not in ("RGB", "RGBA", "L") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    # A new picture has none of the old one's metadata.
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    if is_drawing and len(data := _saved(clean, "PNG")) <= MAX_KEPT_BYTES:
        return data
    while len(data := _saved(clean, "JPEG")) > MAX_KEPT_BYTES:
        clean.thumbnail((clean.width * 0.85, clean.height * 0.85))
    return data


def _saved(image: Image.Image, kind: str) -> bytes:
    image.save(file := BytesIO(), kind, quality=82)
    return file.getvalue()


@lru_cache(maxsize=8)
def checked_map(given: Map) -> Map:
    """Checks a map that comes in a scenario's file, where anyone may have put anything."""
    try:
        data = b64decode("".join(given.picture.split()), validate=True)
    except ValueError:
        raise Refusal("It must be the picture itself, in base64. A scenario never names another file.") from None
    return map_of(data)


def as_address(picture: Map) -> tuple[str, int, int]:
    """A `data:` address that holds it, with its width and height."""
    data = b64decode(picture.picture)
    with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
        return f"data:image/{image.format};base64,".lower() + b64encode(data).decode(), *image.size
