"""Small pictures that stand in for a phone's photographs."""

from io import BytesIO

from PIL import Image


def snapshot(colour="olive"):
    Image.new("RGB", (320, 240), colour).save(file := BytesIO(), "JPEG")
    return file.getvalue()
