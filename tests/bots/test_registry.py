import os
import subprocess
import sys

import pytest

from cardroom_bots import Bots, Level, NoBot, choose, guidance
from cardroom_games.interface import Observation
from cardroom_proto.v1.game_pb2 import PrivateView, PublicView

PLUG_IN = """
from cardroom_bots import Bots, Level
from cardroom_proto.v1.game_pb2 import Move

BOTS = Bots({Level.MEDIUM: lambda observation, seed: Move(other={"type_url": f"snap/{seed}"})})
"""
ASK = """
from cardroom_bots import choose
from cardroom_games.interface import Observation

print(choose(Observation("snap", {}, 0, 0, None, None, ()), "hard", 5).other.type_url)
"""


def ask_with_plug_in(folder, entry_point):
    (folder / "snap.py").write_text(PLUG_IN)
    info = folder / "snap-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: snap\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[cardroom.bots]\n{entry_point}\n")
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    command = [sys.executable, "-c", ASK]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_a_game_without_bots_has_no_move_and_no_tips():
    view = Observation("bridge", {}, 0, 0, PublicView(), PrivateView(), ())
    with pytest.raises(NoBot, match="no bots are installed for the game 'bridge'"):
        choose(view)
    assert guidance(view) == []


def test_a_plug_in_plays_and_its_medium_stands_in_for_hard(tmp_path):
    assert ask_with_plug_in(tmp_path, "snap = snap:BOTS").stdout == "snap/5\n"


@pytest.mark.parametrize(
    ("entry_point", "words"),
    [("snap = snap", "snap is not a Bots"), ("osphe = snap:BOTS", "for osphe, which has them")],
)
def test_a_faulty_plug_in_is_named(tmp_path, entry_point, words):
    assert words in ask_with_plug_in(tmp_path, entry_point).stderr


def test_bots_need_a_medium_level():
    with pytest.raises(ValueError, match="need a medium level"):
        Bots({Level.HARD: choose})
