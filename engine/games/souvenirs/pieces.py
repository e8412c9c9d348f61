"""The names of the travellers, tokens and souvenirs (S1)."""

TRAVELLERS = ("canoe", "museum", "motocross", "winter")
"""In the order of play (S5)."""
NUMBERS = (1, 2, 3, 4)
ZONE_SIZE = 6
BACK = "token:back"

SOUVENIRS = {
    "canoe": ("paddle", "life jacket", "tent", "campfire", "fish", "map"),
    "museum": ("dinosaur", "mummy", "painting", "vase", "crown", "statue"),
    "motocross": ("dirt bike", "helmet", "ramp", "flag", "toolbox", "trophy"),
    "winter": ("skis", "sled", "snowman", "mittens", "skates", "cocoa"),
}


def traveller(name: str) -> str:
    return f"traveller:{name}"


def token(number: int) -> str:
    return f"token:{number}"


FIGURES = tuple(map(traveller, TRAVELLERS))
FACES_UP = tuple(map(token, NUMBERS))
TOKENS = (BACK, *FACES_UP)
PIECES = (*FIGURES, *TOKENS)
