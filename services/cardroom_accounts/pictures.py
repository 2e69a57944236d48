"""Players' pictures: the built-in ones, and what becomes of an upload."""

import io
import struct
import warnings

from PIL import ExifTags, Image, ImageOps

from cardroom_accounts.ids import derived_id
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.account_pb2 import BuiltInPicture, Picture

MAX_UPLOAD_BYTES = 512 * 1024
MAX_UPLOAD_SIDE = 2_048
SIDE = 256

# A JPEG decoder goes over the whole image for each scan. Real files have about ten.
_MAX_SCANS = 100
_START_OF_SCAN = b"\xff\xda"

# Our own limit is far lower, and a stranger's odd file is no cause for a line in the log.
Image.MAX_IMAGE_PIXELS = None
warnings.filterwarnings("ignore", module=r"PIL\.")

BUILT_IN = {
    f"builtin-{name.lower()}": BuiltInPicture(
        picture_id=f"builtin-{name.lower()}", name=name, emoji=emoji, background_colour=colour
    )
    for name, emoji, colour in (
        ("Rat", "🐭", "#d8dee9"),
        ("Ox", "🐮", "#e6d3b3"),
        ("Tiger", "🐯", "#ffd9a0"),
        ("Rabbit", "🐰", "#e8d9f5"),
        ("Dragon", "🐲", "#bfe8c9"),
        ("Snake", "🐍", "#e2f0b6"),
        ("Horse", "🐴", "#f0cdb0"),
        ("Sheep", "🐑", "#c5e3f6"),
        ("Monkey", "🐵", "#fbe7a1"),
        ("Rooster", "🐔", "#ffc9bd"),
        ("Dog", "🐶", "#c9d6f7"),
        ("Pig", "🐷", "#f8c8d4"),
        ("Cat", "🐱", "#bde8e4"),
        ("Panda", "🐼", "#cfe3bd"),
        ("Fox", "🦊", "#fde3cf"),
        ("Owl", "🦉", "#d5cbe8"),
    )
}


def picture_from_upload(player_id: str, upload: bytes) -> Picture:
    """The middle square of an image, re-encoded from its pixels alone. Keep it off the loop."""
    if len(upload) > MAX_UPLOAD_BYTES:
        raise Refusal("BAD_PICTURE", f"A picture may be at most {MAX_UPLOAD_BYTES // 1024} KiB.")
    try:
        square = _middle_square(upload)
    except (OSError, ValueError, SyntaxError, TypeError, struct.error):
        raise Refusal("BAD_PICTURE", "The picture is not a whole PNG or JPEG file.") from None
    encoded = io.BytesIO()
    square.save(encoded, "WEBP", quality=85)
    image = encoded.getvalue()
    picture_id = f"upload-{derived_id(player_id, image.hex())}"
    return Picture(picture_id=picture_id, media_type="image/webp", image=image)


def _middle_square(upload: bytes) -> Image.Image:
    # Opening reads only the header, so the size is known before any pixel is unpacked.
    with Image.open(io.BytesIO(upload), formats=("PNG", "JPEG")) as image:
        if max(image.size) > MAX_UPLOAD_SIDE:
            limit = f"{MAX_UPLOAD_SIDE:,} pixels each way"
            raise Refusal("BAD_PICTURE", f"A picture may be at most {limit}.")
        if image.format != "PNG" and upload.count(_START_OF_SCAN) > _MAX_SCANS:
            raise Refusal("BAD_PICTURE", f"A JPEG file may have at most {_MAX_SCANS} scans.")
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        # Converting 16-bit grey would clip it to white.
        shallow = image.point(lambda level: level / 256) if image.mode == "I;16" else image
        fitted = ImageOps.fit(shallow.convert("RGBA"), (SIDE, SIDE), Image.Resampling.LANCZOS)
    # A new image has none of the old one's metadata, such as where a photograph was taken.
    square = Image.frombytes("RGBA", fitted.size, fitted.tobytes())
    square.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(square)
