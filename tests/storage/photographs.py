"""Small pictures for tests."""

import io
from pathlib import Path

from PIL import Image

from sedan_assistant.storage.album import photograph_of

# pillow-heif wrote this from `on_its_side((64, 32))`, since the app's own library only reads.
HEIC = Path(__file__).with_name("on-its-side.heic")


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def on_its_side(size):
    """Gives a picture, and tags that turn it and tell where it was taken. Upright, its top half is red."""
    image, exif = Image.new("RGB", size, "blue"), Image.Exif()
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif[0x0112], exif[0x010E], exif[0x8825] = 6, "PRIVATE place", {1: "N", 2: (49.0, 42.0, 7.0)}
    return image, exif


def jpeg(colour, size=(48, 32)):
    """Gives a photograph that is ready for an album."""
    return photograph_of(saved(Image.new("RGB", size, colour), "PNG"))
