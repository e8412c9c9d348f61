"""The names of the teams and their pieces."""

TEAMS = ("red", "yellow", "green", "purple")
"""In the order of play (M5)."""
DECKS = ("blue", "orange")
FREE = "free"
SHARK = "shark"
ICEBERG = "iceberg"
EAST, WEST = "east", "west"

FEWEST_TEAMS = 2
SMALLEST_TEAM, LARGEST_TEAM = 2, 5
LARGEST_CREW = 3


def penguin(team: str) -> str:
    return f"penguin:{team}"


def ship(deck: str) -> str:
    return f"ship:{deck}"


def colony(team: str) -> str:
    return f"colony:{team}"


def cabana(team: str) -> str:
    return f"cabana:{team}"


def colour_of(name: str) -> str:
    """The team or deck that a piece or a home belongs to."""
    return name.partition(":")[2]


PENGUINS = tuple(map(penguin, TEAMS))
SHIPS = tuple(map(ship, DECKS))


def pieces_for(teams: tuple[str, ...]) -> tuple[str, ...]:
    """Every kind of piece in a game with these teams."""
    return (*map(penguin, teams), *SHIPS, SHARK, ICEBERG)
