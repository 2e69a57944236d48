"""Real Cardroom processes for tests. `Stack` says how to use them."""

from tests.harness.stack import Stack
from tests.harness.waiting import eventually

__all__ = ["Stack", "eventually"]
