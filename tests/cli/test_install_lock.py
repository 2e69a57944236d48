import pytest

from scripts.check_lock import problems

PYPROJECT = """
build-system.requires = ["setuptools>=77"]
project.dependencies = ["Psycopg[binary]>=3.3"]
project.optional-dependencies.dev = ["ruff"]
"""
LOCK = """
# A comment
psycopg[binary]==3.3.1 \\
    --hash=sha256:1
ruff==1 ; python_version > '3' --hash=sha256:2
setuptools==77 --hash=sha256:3
"""


def test_a_lock_that_covers_the_project_passes():
    assert list(problems(PYPROJECT, LOCK)) == []


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("3.3.1", "3.2", "it does not cover Psycopg[binary]>=3.3"),
        ("[binary]", "", "it does not cover Psycopg[binary]>=3.3"),
        ("ruff", "rough", "it does not cover ruff"),
        ("==77", ">=77", "it does not cover setuptools>=77"),
        (" --hash=sha256:3", "", "setuptools has no hash"),
        ("# A comment", "--index-url mirror", "it has an address or an option (--index-url)"),
        ("# A comment", "x @ file:///x.whl", "it has an address or an option (x)"),
    ],
)
def test_any_other_is_caught(old, new, problem):
    assert list(problems(PYPROJECT, LOCK.replace(old, new))) == [problem]
