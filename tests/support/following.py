"""Somebody who knows no rules, and does only what the page draws."""

from contextlib import closing, contextmanager

from playwright.sync_api import expect

from boardside.engine.events import Overrode, Started
from boardside.engine.position import Position
from boardside.firmware.games import game_named
from boardside.firmware.sim import stagehand
from boardside.firmware.storage.saved_games import Store
from boardside.firmware.web.scene import build_scene
from tests.firmware.runtime.test_real_libraries import until
from tests.support.browsing import opened
from tests.support.serving import DOUBLE_PRESS_S, served

ARROWS = "() => [...document.querySelectorAll('#table .arrow')].map(({ dataset }) => ({ ...dataset }))"
CAUGHT_UP = """async (wanted) => {
  const { scene, room } = (await import("/static/link.js")).latest;
  const shown = [scene?.moment, scene?.awaits, scene?.arrows, room?.pieces];
  return JSON.stringify(shown) === JSON.stringify(wanted);
}"""


@contextmanager
def at_the_table(browser, folder, size="desktop", game=None, through_camera=False, **serving):
    """Unless it is `through_camera`, the referee is told what lies on the table, and no picture is taken."""
    with (
        served(folder, True, game, reads_perfectly=not through_camera, **serving) as station,
        opened(browser, station.address, size) as player,
    ):
        follower = Follower(player, station)
        follower.settle()
        yield follower


def saved(folder, start, *events, game="migration", options=()):
    """A game in the folder, for a simulator to carry on. A position among the events is let stand."""
    events = [Overrode(each) if isinstance(each, Position) else each for each in events]
    with closing(Store(folder)) as store:
        store.open()
        store.record(game, [Started(game, start, options), *events], game_named(game))


class Follower:
    """It looks at the station only to know when the page has caught up."""

    def __init__(self, player, station):
        self.player, self.page, self.station, self.mistakes = player, player.page, station, []

    @property
    def state(self):
        return self.station.loop.state

    def settle(self):
        room, loop = self.station.room, self.station.loop

        def caught_up():
            state = self.state
            thinking = state.plan is not None and state.plan.advice is None
            if room.set_up_steps or room.is_starting or thinking or not stagehand.is_table_seen(room, state):
                return False
            now = build_scene(state, loop.moment, loop.pack)
            wanted = [now["moment"], now["awaits"], now["arrows"], room.describe()["pieces"]]
            return self.page.evaluate(CAUGHT_UP, wanted)

        until(caught_up)

    def changing(self, act):
        """Something on the table."""
        before = self.station.room.piece_box.position
        act()
        until(lambda: self.station.room.piece_box.position != before)
        self.settle()

    def press(self, label=None):
        def progress():
            return (
                self.station.loop.moment,
                self.state.ruling.stage,
                self.state.asks_to_stay,
                self.state.doubt,
            )

        before = progress()
        until(lambda: self.state.now - self.state.dialogue.button.acted_at > DOUBLE_PRESS_S)
        self.player.button(label).click() if label else self.player.tap_button()
        until(lambda: progress() != before)
        self.settle()

    def tidy(self):
        self.changing(self.player.button("Do it for me").click)

    def drag(self, source, target):
        self.changing(lambda: self.player.drag(source, target))

    def undo(self):
        moment = self.station.loop.moment
        self.player.button("Undo").click()
        self.page.get_by_role("button", name="Undo 1").click()
        until(lambda: self.station.loop.moment > moment)
        self.settle()

    @property
    def hidden(self):
        """What lies under each token on the board."""
        return {each.place: each.underside for each in self.station.room.piece_box._items if each.underside}

    @property
    def arrows(self):
        return self.page.evaluate(ARROWS)

    def follow(self, arrow):
        player, source, target = self.player, arrow.get("from"), arrow.get("to")
        if source != target:
            self.changing(lambda: player.drag(source or arrow["moves"], target or arrow["moves"]))
            return
        taps = self.page.locator(f'#table .piece[data-on="{source}"]').count()  # twice on a traveller
        self.changing(lambda: [player.tap(source) for _ in range(taps)])

    def follow_all(self):
        while arrows := self.arrows:
            self.follow(arrows[0])
            self.mistakes += [self.state.ruling.refusal] * self._is_mistake()

    def _is_mistake(self):
        refusal = self.state.ruling.refusal
        return refusal is not None and not self.state.undoing and refusal.reason != "steps-left"

    def hint(self):
        self.player.button("Give me a hint").click()
        until(lambda: self.state.plan)
        self.settle()

    def play_out(self):
        body = self.page.locator("body")
        self.settle()
        while body.get_attribute("data-phase") != "over":
            if body.get_attribute("data-awaits") == "move" and not self.arrows:
                self.hint()
            self.follow_all()
            if body.get_attribute("data-awaits") in ("press", "move"):
                self.press()
            else:
                expect(self.page.locator("#table .arrow").first).to_be_attached()
