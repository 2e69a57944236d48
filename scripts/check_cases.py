"""Run a file of cases through `cardroom replay --json`, and compare each with its `expect`."""

import argparse
import json
import subprocess
import sys
from pathlib import Path


def failures(cases_file: Path) -> tuple[int, list[str]]:
    """How many cases there are, and what is wrong."""
    lines = cases_file.read_text(encoding="utf-8").split("\n")
    cases = [json.loads(line) for line in lines if line.strip()]
    replayed = subprocess.run(
        [sys.executable, "-m", "cardroom_cli", "replay", "--json", str(cases_file)],
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    )
    outcomes = [json.loads(line) for line in replayed.stdout.splitlines()]
    if not cases or len(outcomes) != len(cases):
        return len(cases), [f"{len(cases)} cases gave {len(outcomes)} outcomes"]
    wrong = []
    for case, outcome in zip(cases, outcomes, strict=True):
        if not case.get("expect"):
            wrong.append(f"{case.get('id')}: it has no `expect`")
        elif outcome | case["expect"] | {"id": case.get("id")} != outcome:
            wrong.append(f"{case.get('id')}: expected {case['expect']}, got {outcome}")
    status = 0 if all("payouts" in outcome for outcome in outcomes) else 1
    if replayed.returncode != status:
        wrong.append(f"replay exited {replayed.returncode}, not {status}")
    return len(cases), wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="hand records with `expect`, one a line")
    cases_file = parser.parse_args().cases
    try:
        count, wrong = failures(cases_file)
    except (OSError, ValueError) as error:
        sys.exit(f"{cases_file} can't be checked: {error}")
    if wrong:
        sys.exit("\n".join(wrong))
    print(f"All {count} cases pass.")


if __name__ == "__main__":
    main()
