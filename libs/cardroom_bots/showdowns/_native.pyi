def pai_gow_wins(
    unseen: int, wheel: int, splits: tuple[tuple[int, int], ...], playouts: int, seed: int, /
) -> list[tuple[int, int, int]]:
    """For each (low key, high key): how many dealers it beats low, high and in both."""

def thirteen_promise(model: bytes, keys: tuple[int, int, int], /) -> float:
    """About what rows with these keys win from one seat. `model` is a C `thirteen_model`."""

def thirteen_rivals(
    unseen: int, wheel: int, model: bytes, rivals: int, playouts: int, seed: int, /
) -> list[tuple[int, int, int]]:
    """The keys of the rows that each rival sets, one playout after another."""

def osphe_takings(
    face_up: int,
    face_downs: int,
    paid: float,
    rivals: tuple[tuple[int, bytes, float, float], ...],
    unseen: int,
    suit_breaks_ties: bool,
    playouts: int,
    seed: int,
    /,
) -> list[float]:
    """By card of `face_downs`: a seat's mean take from the pots, if it held that card.

    A rival is its face-up cards; 64 doubles, each the chance that it holds that card and stays
    in; and what it has paid in all if it stays in, and if it folds.
    """
