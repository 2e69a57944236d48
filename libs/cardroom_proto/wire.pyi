"""Messages put together from encoded parts, where building them field by field is too slow.

Two encodings, one after the other, parse as one message that has the fields of both.
"""

def field(field_number: int, /, *parts: bytes) -> bytes:
    """A field that holds a message, a string or a packed list: these parts, one after the other."""

def number(field_number: int, value: int, /) -> bytes:
    """A field that holds a bool, an enum or an integer that is neither negative nor `sint`."""

def peek(message: bytes, /, *path: int) -> int | None:
    """A nested field's number, or its length in bytes, without parsing the rest.

    None if it is absent, or comes after something that is of neither shape.
    """
