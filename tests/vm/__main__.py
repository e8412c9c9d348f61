"""`make vm-test`: installs Boardside in a virtual Pi, and plays on it.

docs/internals/virtual-pi.md describes it.
"""

import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tests.vm import card
from tests.vm.evening import Evening, passed, require
from tests.vm.machine import MEMORY_MB, Failed, Machine
from tests.vm.twin import Twin

TOOLS = {
    "qemu-system-x86_64": "qemu-system-x86",
    "qemu-img": "qemu-utils",
    "mmdebstrap": "mmdebstrap",
    "mkfs.ext4": "e2fsprogs",
}
SETTINGS = "/boot/firmware/boardside.toml"
EDITS = 's/^camera = .*/camera = "usb"/; s/^speaker = ""/speaker = "plughw:CARD=Loopback"/'
"""A speaker is named only if a new installation would not look for one."""
INSTALL_S = 1800


def installed(base, source, console):
    """The card after the installer. It is kept until the product's files change."""
    disk = base / f"installed-{card.digest(card.product_files())}.qcow2"
    if disk.exists():
        print("The installer has passed on these very files before, so its card is used again")
        return disk
    for old in base.glob("*.qcow2"):
        old.unlink()
    draft = card.layer(base / "installing.qcow2", over=base / "disk.raw")
    with Machine(base, draft, source, console, network=True) as machine:
        machine.ask("ready")
        machine.shell("/lib/systemd/systemd-networkd-wait-online")
        said = machine.shell("make --silent -C /src install", INSTALL_S)
        require("sudo reboot" in said, f"the installer did not ask for a reboot:\n{said}")
        machine.shell("systemctl is-active boardside.service")
        machine.shell("/opt/boardside/venv/bin/python -I -c 'import boardside'")
        machine.shell(f"sed -i '{EDITS}' {SETTINGS}")
        chosen = machine.shell(f"grep -E '^(camera|speaker) =' {SETTINGS}").splitlines()
        machine.shut_down()
    passed(f"the installer runs, and starts the service; the settings are then {', '.join(chosen)}")
    return draft.rename(disk)


@contextmanager
def evening_on(machine, twin, cache):
    """A failure leaves the service's log, and the screen as it is and as it should be."""
    with machine:
        try:
            yield Evening(machine, twin)
        except Failed:
            twin.picture.save(cache / "expected.png")
            if machine.screens:
                machine.screens[-1][1].save(cache / "shown.png")
            with suppress(Failed, OSError):
                print(machine.shell("journalctl --boot --lines 40 --unit boardside.service"))
            raise


def run(cache):
    cache.mkdir(parents=True, exist_ok=True)
    for name in ("console.log", "expected.png", "shown.png"):
        (cache / name).unlink(missing_ok=True)
    base, console = card.base_in(cache), cache / "console.log"
    print(f"Debian 12 on one emulated amd64 core, at an instruction a nanosecond, with {MEMORY_MB} MB")
    print("not run: ARM, and the ribbon camera, for which Linux has no virtual device here", flush=True)
    with tempfile.TemporaryDirectory(dir=cache) as folder, closing(Twin(Path(folder, "twin"))) as twin:
        source = card.write_source(Path(folder, "source.raw"))
        disk = card.layer(Path(folder, "card.qcow2"), over=installed(base, source, console))
        with evening_on(Machine(base, disk, source, console), twin, cache) as evening:
            evening.first_start()
            evening.rattle_the_button()
            evening.play()
            evening.is_healthy()
            roll = evening.cut_the_power()
        with evening_on(Machine(base, disk, source, console), twin, cache) as evening:
            evening.resume(roll)


def main(cache):
    if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        sys.exit(f"vm-test runs as root, and needs: apt-get install {' '.join(missing)}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that QEMU is ended too
    began = time.monotonic()
    try:
        run(cache)
    except (Failed, subprocess.SubprocessError) as error:
        sys.exit(f"FAILED: {error}\nThe logs, and any pictures of the screen, are in {cache}")
    print(f"All passed, in {(time.monotonic() - began) / 60:.1f} minutes")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
