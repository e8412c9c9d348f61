"""Showing the pairing code on the OLED."""

from boardside.firmware.language import _
from boardside.firmware.screens import scenes
from boardside.firmware.screens.canvas import Screen
from boardside.firmware.screens.pairing import pairing_screen
from boardside.firmware.web import network
from boardside.firmware.web.pairing import Pairing


class Invitation:
    """The `Inviter` of a page that is up. Use it on the game's thread only."""

    def __init__(self, pairing: Pairing | None, port: int) -> None:
        self._pairing, self._port = pairing, port
        self._screen: Screen | None = None

    def invite(self) -> None:
        assert self._pairing is not None
        self._pairing.offer()
        if address := network.home_address():
            self._screen = pairing_screen(address, self._port, self._pairing.code or "")
        else:
            self._screen = scenes.draw_notice("phone", _("No network. Check the Wi-Fi"))

    def invitation(self) -> Screen | None:
        return self._screen if self._pairing and self._pairing.code else None

    def withdraw(self) -> None:
        if self._pairing:
            self._pairing.withdraw()
