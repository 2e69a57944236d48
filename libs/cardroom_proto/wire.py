"""Messages put together from encoded parts, where building them field by field is too slow.

Two encodings, one after the other, parse as one message that has the fields of both.
"""


def tag(field_number: int) -> int:
    """Of a field that holds a message. It is one byte, so the number is at most 15."""
    if not 1 <= field_number <= 15:
        raise ValueError(f"field {field_number} needs a longer tag")
    return field_number << 3 | 2


def field(tag: int, body: bytes) -> bytes:
    size = len(body)
    if size < 0x80:
        return b"%c%c%b" % (tag, size, body)
    head = b"%c" % tag
    while size >= 0x80:
        head += b"%c" % (size & 0x7F | 0x80)
        size >>= 7
    return b"%b%c%b" % (head, size, body)
