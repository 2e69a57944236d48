"""Who runs a private table, and what they have decided."""

from msgspec import Struct

MOST_REMOVED = 100
COMMANDS_KEPT = 8


class Ownership(Struct, omit_defaults=True):
    """It is stored, so a new field needs a default."""

    owner_id: str = ""  # empty while nobody can be the owner
    locked: bool = False
    spectators_off: bool = False
    code_number: int = 0  # the lobby keeps the code itself, and says which one a guest gave
    removed_ids: list[str] = []
    # The senders and ids of the latest, so that a resend can't undo a later one.
    commands: tuple[tuple[str, str], ...] = ()

    def bar(self, player_id: str) -> None:
        """They know the code, and could come back with it under another account."""
        if player_id not in self.removed_ids:
            self.removed_ids = [*self.removed_ids, player_id][-MOST_REMOVED:]
            self.code_number += 1

    def note_command(self, player_id: str, command_id: str) -> None:
        self.commands = (*self.commands, (player_id, command_id))[-COMMANDS_KEPT:]
