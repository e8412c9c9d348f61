"""The sound cards that can play, as the kernel lists them just now."""

import re
from dataclasses import dataclass
from pathlib import Path

ASOUND = Path("/proc/asound")
CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
PLAYBACK = re.compile(r"^(\d+)-(\d+): .* : playback \d", re.MULTILINE)
BUILT_IN = re.compile(r"^bcm2835|hdmi|^HDA-Intel|^sof-|^PC-Speaker", re.IGNORECASE)
"""The drivers of a Pi's jack and HDMI, and of a PC's own sound."""


@dataclass(frozen=True)
class Card:
    """One sound card that can play."""

    number: int
    name: str
    driver: str
    device: str
    """Its name for `aplay`. This form converts the sample rate, and survives renumbering of the cards."""

    @property
    def built_in(self) -> bool:
        return bool(BUILT_IN.search(self.driver))


def list_sound_cards() -> list[Card]:
    """The cards that can play. One that only records, such as a webcam's microphone, is left out."""
    try:
        listed, streams = ((ASOUND / name).read_text(errors="replace") for name in ("cards", "pcm"))
    except OSError:
        return []
    first_output = {int(card): int(output) for card, output in reversed(PLAYBACK.findall(streams))}
    return [
        Card(int(number), name.strip(), driver, f"plughw:CARD={word},DEV={first_output[int(number)]}")
        for number, word, driver, name in CARD.findall(listed)
        if int(number) in first_output
    ]


def find_added_card() -> Card | None:
    """A USB card, or failing that another that was added, such as an I2S amplifier."""
    added = [card for card in list_sound_cards() if not card.built_in]
    return min(added, key=lambda card: card.driver != "USB-Audio", default=None)
