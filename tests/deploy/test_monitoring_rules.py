"""The alert rules, their tests and their runbook, with no room running."""

import re

import pytest
from typer.main import get_command

from cardroom_cli.main import build_app
from cardroom_room.tables.ids import SHARDS
from tests.deploy.prometheus import ROOT, RULE_TESTS_FILE, promtool, rule_tests, rules

ALERTS = {rule["alert"]: rule for rule in rules() if "alert" in rule}
CHECKS = [check for case in rule_tests() for check in case["promql_expr_test"]]
RUNBOOK = (ROOT / "docs/operators/monitoring.md").read_text()


def test_the_rules_pass_their_tests():
    assert promtool("test", "rules", RULE_TESTS_FILE) == ""


@pytest.mark.parametrize("name", ALERTS)
def test_an_alert_is_seen_both_firing_and_quiet(name):
    own = [check for check in CHECKS if f'alertname="{name}"' in check["expr"]]
    assert {bool(check["exp_samples"]) for check in own} == {True, False}


def test_each_alert_has_its_entry_in_the_runbook():
    entries = dict(re.findall(r"^## (\w+)\n\n\*\*(\w+)\.\*\*", RUNBOOK, re.MULTILINE))
    assert entries == {name: rule["labels"]["severity"].title() for name, rule in ALERTS.items()}
    for name, rule in ALERTS.items():
        assert rule["annotations"]["runbook"] == f"docs/operators/monitoring.md#{name.lower()}"


def test_the_runbooks_commands_and_flags_exist():
    lines = re.findall(r"`cardroom ([^`]+)`", RUNBOOK)
    assert lines
    for line in lines:
        words = line.split()
        command = get_command(build_app(words))
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= flags, line


def test_the_rules_know_how_many_shards_a_game_has():
    assert ALERTS["ShardsUnowned"]["expr"].startswith(f"{SHARDS} - ")
