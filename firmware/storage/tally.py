"""The family's tally of wins, by the names that the winners had at the time."""

from collections import Counter
from contextlib import suppress

from boardside.engine.referee.state import Wins
from boardside.firmware.storage.index import Index


def tally_wins(index: Index) -> tuple[Wins, ...]:
    """Count each player's wins, the most first. It is empty while another thread is updating the index."""
    names, counts, seats = index.names(), Counter[tuple[str, str]](), {}
    with suppress(OSError):
        entries = [] if index.is_busy else index.entries()
        replaced = {entry.continues for entry in entries}
        for entry in (entry for entry in entries if entry.game not in replaced):
            for seat, name_then in entry.winners.items():
                name = name_then if entry.has_names else name_then or names.get(seat, "")
                who = (name, "") if name else ("", seat)
                counts[who], seats[who] = counts[who] + 1, seat
    return tuple(Wins(who[0], seats[who], count) for who, count in counts.most_common())
