"""Plays under faults, then checks that nothing was lost. See docs/operators/testing.md.

`run` ties it together: the `players` keep a `history` while the `injector` follows a `schedule`
of faults. Afterwards `evidence` is gathered, and the `checker` compares it with the history.
Traffic crosses the proxies of `network`, or with `--network` the `router` and its `bad_link`.
"""
