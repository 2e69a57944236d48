"""Plays under faults, then checks that nothing was lost. See docs/guarantees.md.

`run` ties it together: a `crowd` plays and keeps a `diary` while a `saboteur` follows a
`schedule`; afterwards `evidence` is gathered, and the `checker` holds it to the diary.
"""
