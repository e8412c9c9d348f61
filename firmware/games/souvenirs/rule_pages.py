"""The rules as a parent reads them aloud."""

from functools import partial

from firmware.games.souvenirs import discs
from firmware.games.souvenirs.drawings import draw_thing
from firmware.kit.design import Drawing, Section
from firmware.kit.pages import draw_button, draw_die
from firmware.kit.pen import Pen


def _sized(draw: Drawing, scale: float) -> Drawing:
    def picture(pen: Pen) -> None:
        with pen.at(0, 0, scale):
            draw(pen)

    return picture


def _thing(name: str) -> Drawing:
    return _sized(partial(draw_thing, name=name), 1.15)


RULES = (
    (
        Section(
            "Let's go on holiday!",
            "Your planner card shows six souvenirs. To buy them, find the six tokens with your "
            "number. They lie "
            "face down, so watch and remember! The first with all six souvenirs wins.",
            _thing("map"),
        ),
        Section(
            "Get ready",
            "Mix the 24 tokens, and lay one on each suitcase dot, number down. Put the souvenirs "
            "in the shop. "
            "Two, three or four can play: each takes a card and its traveller. The youngest stands their "
            "traveller on a token first, and will start. Then the others do. The screen shows your numbers.",
            _sized(discs.token_back, 0.85),
        ),
        Section(
            "Your turn",
            "Press to roll. Walk exactly that many steps along the paths, and never onto the "
            "same dot twice. You "
            "may pass other travellers, but not stop on one.",
            draw_die,
        ),
        Section(
            "Have a look",
            "Did you land on a token? Lift your traveller and turn the token over, for all to "
            "see. Take your hand "
            "away until the screen shows the number.",
            _sized(partial(discs.token_face, number=3), 0.85),
        ),
        Section(
            "Is it your number?",
            "Yes! Take the token to the shop, and swap it for a souvenir from your card. Put "
            "that in your zone. "
            "No? Turn the token back. Either way, stand your traveller on the dot, and press.",
            _thing("trophy"),
        ),
        Section(
            "Take your time",
            "There is no hurry, and fun matters more than winning. If a traveller wanders off to "
            "be played with, "
            "the others just go on.",
            _thing("dinosaur"),
        ),
    ),
    (
        Section(
            "Easier: numbers up",
            "Lay all the tokens number up, and let Boardside see them before the travellers go "
            "on. Nothing is "
            "turned over: land on your number, and take it.",
            _sized(partial(discs.token_face, number=1), 0.85),
        ),
        Section(
            "Quicker: stop early",
            "You may walk fewer steps than you roll, but at least one. This can be for "
            "everybody, or only for the "
            "youngest. Choose it in the menu, under House rules.",
            _thing("skates"),
        ),
        Section(
            "Kinder: all together",
            "Whoever finds a player's number buys a souvenir for that player. When any zone is "
            "full, that is the "
            "trip for all of you, and everybody wins. Choose it in the menu, under House rules.",
            _thing("campfire"),
        ),
        Section(
            "The menu",
            "Hold the button for two seconds. Press for the next choice, and hold again to take "
            "it. Before a game "
            "you can change your numbers and who starts. In a game you can undo a turn, leave a "
            "token unturned, "
            "let a player leave or come back, or tell Boardside that its camera is wrong.",
            draw_button,
        ),
    ),
)
