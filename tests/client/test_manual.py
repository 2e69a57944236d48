import asyncio
import os
import re
import sys
from functools import cached_property
from pathlib import Path

import cardroom_client
from tests.client.steps import GRANT_CENTS

MANUAL = (Path(__file__).parents[2] / "docs/clients/python-sdk.md").read_text()


async def test_the_example_runs(stack):
    example = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-W", "error", "-c", example),
        env=os.environ | {"CARDROOM_PORT": str(stack.settings.port)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    output, errors = await process.communicate()

    assert (process.returncode, errors) == (0, b"")
    won, balance = (float(line.split()[1]) for line in output.splitlines())
    assert balance == GRANT_CENTS / 100 + won


def test_each_group_lists_its_methods():
    client = cardroom_client.Client("127.0.0.1:1")
    rows = re.findall(r"^\| `client\.(\w+)` \| (.*) \|$", MANUAL, re.MULTILINE)
    groups = {name for name, it in vars(type(client)).items() if isinstance(it, cached_property)}
    assert {group for group, _ in rows} == groups
    for group, methods in rows:
        public = {name for name in dir(getattr(client, group)) if not name.startswith("_")}
        assert set(re.findall(r"`(\w+)`", methods)) == public
