"""The family's tally of wins, by the names that the winners had at the time."""

from collections import Counter
from contextlib import suppress

from boardside.engine.referee.state import Wins
from boardside.firmware.storage.index import Index


def tally(index: Index) -> tuple[Wins, ...]:
    """The most wins first. It is empty while the index is being made on another thread."""
    names, counts, seats = index.names(), Counter[tuple[str, str]](), {}
    with suppress(OSError):
        entries = [] if index.busy else index.entries()
        replaced = {entry.continues for entry in entries}
        for entry in (entry for entry in entries if entry.game not in replaced):
            for seat, then in entry.winners.items():
                name = then if entry.has_names else then or names.get(seat, "")
                who = (name, "") if name else ("", seat)
                counts[who], seats[who] = counts[who] + 1, seat
    return tuple(Wins(who[0], seats[who], count) for who, count in counts.most_common())
