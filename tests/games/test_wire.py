import pytest

from cardroom_proto.v1.play_pb2 import Answer, Ping
from cardroom_proto.wire import field, number


@pytest.mark.parametrize("value", [1, 127, 128, 16_383, 16_384, 2**63, 2**64 - 1])
def test_a_number_is_encoded_as_protobuf_does_it(value):
    assert number(Ping.ECHO_FIELD_NUMBER, value) == Ping(echo=value).SerializeToString()


@pytest.mark.parametrize("size", [1, 127, 128, 16_384, 3_000_000])
def test_a_fields_parts_are_joined_and_encoded_as_protobuf_does_it(size):
    encoded = field(Answer.COMMAND_ID_FIELD_NUMBER, b"a", b"", b"b" * (size - 1))
    assert encoded == Answer(command_id="a" + "b" * (size - 1)).SerializeToString()


@pytest.mark.parametrize(
    ("function", "arguments", "error"),
    [
        (field, (), TypeError),
        (field, (1, "text"), TypeError),
        (field, ("1", b""), TypeError),
        (field, (0, b""), ValueError),
        (number, (2**29, 1), ValueError),
        (number, (1,), TypeError),
        (number, (1, -1), OverflowError),
        (number, (1, 2**64), OverflowError),
    ],
)
def test_what_has_no_encoding_is_refused(function, arguments, error):
    with pytest.raises(error):
        function(*arguments)
