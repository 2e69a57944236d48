"""Requests that no sound client would send."""

from google.protobuf.descriptor import FieldDescriptor

ODD_VALUES = {
    FieldDescriptor.TYPE_STRING: ["\0", "a\0" * 20, "9" * 100_000],
    FieldDescriptor.TYPE_BYTES: [b"\0"],
    FieldDescriptor.TYPE_UINT32: [2**32 - 1],
    FieldDescriptor.TYPE_INT64: [-(2**63)],
    FieldDescriptor.TYPE_ENUM: [-1],
    FieldDescriptor.TYPE_BOOL: [True],
}


def with_one_odd_field(message, sound):
    """Requests that are sound but for one field, so that no earlier check hides a later one."""
    base = {field.name: sound[field.name] for field in message.fields if field.name in sound}
    for field in message.fields:
        nested = field.message_type
        if nested and nested.GetOptions().map_entry:
            for odd in ODD_VALUES[FieldDescriptor.TYPE_STRING]:
                yield from (base | {field.name: entry} for entry in ({odd: "a"}, {"a": odd}))
            continue
        for odd in with_one_odd_field(nested, sound) if nested else ODD_VALUES[field.type]:
            yield base | {field.name: [odd] if field.is_repeated else odd}
