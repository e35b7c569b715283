"""A scenario's map: any picture, made upright, small, and free of its metadata."""

from base64 import b64decode, b64encode, encodebytes
from functools import lru_cache
from io import BytesIO

from PIL import Image

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import Map
from sedan_assistant.storage.pictures import as_jpeg, cleaned, opened, saved

MAX_FILE_BYTES = 100_000_000
LONGEST_SIDE = 1600
MAX_KEPT_BYTES = 600_000
# Every JPEG file has these keys, which describe only its encoding.
_PLAIN_INFO = {"jfif", "jfif_version", "jfif_unit", "jfif_density"}


def map_of(data: bytes) -> Map:
    """Makes a map of a picture's bytes, or refuses. A picture that is clean and small is kept byte for byte."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"It is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    with opened(data) as image:
        if _is_clean(image, data):
            return Map(encodebytes(data).decode())
        clean, is_drawing = cleaned(image, LONGEST_SIDE), image.format == "PNG"
    if not is_drawing or len(data := saved(clean, "PNG")) > MAX_KEPT_BYTES:
        data = as_jpeg(clean, MAX_KEPT_BYTES)
    return Map(encodebytes(data).decode())


def _is_clean(image: Image.Image, data: bytes) -> bool:
    if len(data) > MAX_KEPT_BYTES or max(image.size) > LONGEST_SIDE or image.mode not in ("RGB", "P"):
        return False
    if image.format not in ("PNG", "JPEG"):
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
