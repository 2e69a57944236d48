"""Runs the programs that read deploy/."""

import subprocess
from pathlib import Path

import yaml

from tests.harness.tools import require

DEPLOY = Path(__file__).parents[2] / "deploy"
CHART = DEPLOY / "helm" / "cardroom"


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


def helm(*arguments, values):
    return run(require("helm"), *arguments, CHART, "--values", "-", input=yaml.safe_dump(values))
