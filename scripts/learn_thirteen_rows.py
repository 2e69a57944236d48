"""Learns how strong each row of Thirteen Cards usually is, for the hard bot.

It deals hands, sets each as the medium bot would under the default options, and writes evenly
spaced rows from the weakest to the strongest. The seed is fixed, so the output always is the same.
"""

import textwrap
from pathlib import Path
from random import Random

from cardroom_cards import FULL_DECK, cards_in, format_mask, mask_of
from cardroom_evaluator import rank
from cardroom_games import options, registry
from cardroom_games.thirteen.suggestions import suggest

TARGET = Path(__file__).parents[1] / "libs/cardroom_bots/thirteen/usual_rows.py"
QUANTILE_COUNT = 256
HANDS_PER_QUANTILE = 200
HEADER = '''"""Written by scripts/learn_thirteen_rows.py. Do not edit.

The 256 quantiles of the rows that a sound player sets, weakest first.
"""
'''


def main() -> None:
    rolls, deck = Random(0), cards_in(FULL_DECK)
    defaults = options.complete(registry.get("thirteen"), {})
    hands = (mask_of(rolls.sample(deck, 13)) for _ in range(QUANTILE_COUNT * HANDS_PER_QUANTILE))
    arrangements = [suggest(hand, defaults)[0] for hand in hands]
    text = HEADER
    for name, rows in zip(
        ("FRONTS", "MIDDLES", "BACKS"), zip(*arrangements, strict=True), strict=True
    ):
        quantiles = sorted(rows, key=rank)[HANDS_PER_QUANTILE // 2 :: HANDS_PER_QUANTILE]
        words = " ".join(format_mask(row).replace(" ", "") for row in quantiles)
        text += f'\n{name} = """\n{textwrap.fill(words, 100)}\n"""\n'
    TARGET.write_text(text)


if __name__ == "__main__":
    main()
