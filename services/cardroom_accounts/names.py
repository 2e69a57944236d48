"""Players' names."""

import random

from cardroom_runtime.fields import one_line

LONGEST_NAME = 32

_MOODS = ("Bold", "Brisk", "Calm", "Canny", "Jolly", "Keen", "Lucky", "Merry", "Nimble", "Quiet")
_ANIMALS = ("Badger", "Crane", "Fox", "Heron", "Koi", "Lynx", "Magpie", "Otter", "Panda", "Tiger")


def read_name(field: str, typed: str) -> str:
    return one_line(field, typed, LONGEST_NAME)


def made_up_name() -> str:
    return f"{random.choice(_MOODS)} {random.choice(_ANIMALS)} {random.randrange(10, 100)}"
