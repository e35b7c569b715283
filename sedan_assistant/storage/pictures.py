"""Makes a picture fit to be stored, for a map or a photograph: upright, small, and free of its metadata."""

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from sedan_assistant.refusal import Refusal

MAX_PIXELS = 80_000_000
# Decoding a WebP takes three times the memory of a PNG.
MAX_WEBP_PIXELS = 25_000_000
_KINDS = ("JPEG", "PNG", "WEBP")
_TOO_LARGE = f"It has more than the limit of {MAX_PIXELS // 1_000_000} megapixels."
# A side longer than this is first reduced by skipping pixels, which needs no copy of the whole picture.
_THINNED = 4000
# An editor can keep megabytes of its own notes in a PNG, and Pillow's default calls that damage.
PngImagePlugin.MAX_TEXT_CHUNK = 32_000_000


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """Opens a picture. Any fault in it, now or while it is decoded, becomes a Refusal."""
    kinds: tuple[str, ...] = _KINDS
    if data[4:8] == b"ftyp":
        # Only an iPhone's picture needs this library, which is slow to import.
        from pi_heif import register_heif_opener  # type: ignore[import-untyped]

        register_heif_opener()
        kinds = ("HEIF",)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=kinds) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Refusal(_TOO_LARGE)
            if image.format == "WEBP" and image.width * image.height > MAX_WEBP_PIXELS:
                raise Refusal(f"It has more than the limit of {MAX_WEBP_PIXELS // 1_000_000} megapixels for WebP.")
            yield image
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError, struct.error) as error:
        known = data.startswith((b"\x89PNG", b"\xff\xd8\xff")) or data[8:12] in (b"WEBP", b"heic")
        foreign = isinstance(error, UnidentifiedImageError) and not known
        raise Refusal(
            "It is not a JPEG, PNG, HEIC or WebP picture." if foreign else "It is damaged, or its end is missing."
        ) from None


def cleaned(image: Image.Image, longest: int) -> Image.Image:
    """Returns a new picture in sRGB on white, which has none of the old one's metadata."""
    image.draft(None, (longest, longest))
    image.load()
    profile, turned = image.info.get("icc_profile"), None
    with suppress(struct.error, ValueError, TypeError, SyntaxError):
        turned = image.getexif().get(ExifTags.Base.Orientation)
    if (scale := _THINNED / max(image.size)) < 1:
        image = image.resize(
            (max(1, int(image.width * scale)), max(1, int(image.height * scale))), Image.Resampling.NEAREST
        )
    if image.mode.startswith("I"):
        image = image.point(lambda grey: grey / 256)
    if image.mode not in ("RGB", "RGBA", "L", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((longest, longest))
    shown = (_in_srgb(image, profile) if profile else image).convert("RGBA")
    clean = Image.new("RGB", shown.size, "white")
    clean.paste(shown, mask=shown)
    # Pillow fails on a faulty EXIF tag when it turns a picture, so the picture gets only its orientation tag.
    if turned in range(2, 9):
        clean.getexif()[ExifTags.Base.Orientation] = turned
    return ImageOps.exif_transpose(clean)


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    from PIL import ImageCms

    with suppress(ImageCms.PyCMSError):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        return (
            ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode) or image
        )
    return image


def saved(image: Image.Image, kind: str) -> bytes:
    image.save(file := BytesIO(), kind, quality=82)
    return file.getvalue()


def as_jpeg(image: Image.Image, most_bytes: int) -> bytes:
    """Shrinks `image` in place until its file is small enough."""
    while len(data := saved(image, "JPEG")) > most_bytes:
        image.thumbnail((image.width * 0.85, image.height * 0.85))
    return data
