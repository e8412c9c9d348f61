"""The kernel's lists of sound cards, as a Raspberry Pi prints them."""

JACK = ("Headphones", "bcm2835_headpho", "bcm2835 Headphones", "playback 8")
HDMI = ("vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0", "playback 1")
I2S = ("sndrpihifiberry", "RPi-simple", "snd_rpi_hifiberry_dac", "playback 1")
USB = ("Device", "USB-Audio", "USB Audio Device", "playback 1 : capture 1")
WEBCAM = ("C920", "USB-Audio", "HD Pro Webcam C920", "capture 1")


def attach(monkeypatch, folder, *cards):
    """From now on the machine has these cards, numbered in this order."""
    listed = streams = ""
    for number, (word, driver, name, does) in enumerate(cards):
        listed += f"{number:2} [{word:15}]: {driver} - {name}\n{'':22}{name}\n"
        streams += f"{number:02}-00: {name} : {name} : {does}\n"
    (folder / "cards").write_text(listed or "--- no soundcards ---\n")
    (folder / "pcm").write_text(streams)
    monkeypatch.setattr("boardside.hardware.sound_cards.ASOUND", folder)
