"""Image files for tests."""

import io
import struct
import zlib

from PIL import Image


def encode(image, file_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def plain(colour="red", size=(300, 200), file_format="PNG", **options):
    return encode(Image.new("RGB", size, colour), file_format, **options)


def png_claiming(width, height):
    """A tiny file whose header gives this size."""
    png = plain(size=(1, 1))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def decode(picture):
    return Image.open(io.BytesIO(picture.image))
