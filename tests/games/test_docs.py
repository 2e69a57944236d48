import json
import re
from pathlib import Path

from cardroom_games import records

DOCS = Path(__file__).parent.parent.parent / "docs"


def test_the_rules_page_lists_every_option_and_value_with_the_default_first(game):
    page = (DOCS / "games" / f"{game.name.replace('_', '-')}.md").read_text("utf-8")
    rows = re.findall(r"^\|(?: `(\w+)`)? \| `(\w+)` \|", page.partition("## Options")[2], re.M)
    assert rows == [
        ("" if place else option.name, value)
        for option in game.options
        for place, value in enumerate(option.values)
    ]


def test_the_example_record_gives_the_output_shown():
    page = (DOCS / "records.md").read_text("utf-8")
    record = json.loads(re.search(r"```json\n(.*?)```", page, re.S)[1])
    assert json.dumps({"id": record["id"], **records.replay(record).outcome()}) in page
