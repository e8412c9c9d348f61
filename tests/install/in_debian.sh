#!/usr/bin/env bash
# Installs Boardside for real in a new Debian, boots it as a container, then upgrades and uninstalls it.
# Usage, as root: tests/install/in_debian.sh bookworm|trixie [AN EARLIER DEBOOTSTRAP TO COPY]
# Needs debootstrap and systemd-container. Nothing is installed outside a scratch folder.
set -Eeuo pipefail
suite=${1:?name a suite: bookworm or trixie}
checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d -p /var/tmp)
root=$scratch/root container=""
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
trap '[[ -z $container ]] || { kill "$container"; wait "$container"; } || true; rm -rf --one-file-system "$scratch"' EXIT

inside() {
  chroot "$root" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 \
    PIP_CERT=/etc/host-certificates.crt "$@"
}
booted() { nsenter --target "$(pgrep --parent "$container" --exact systemd)" --all env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin "$@"; }
unit() { booted systemctl show --value --property "$1" boardside.service 2>/dev/null; }
unit_has() { [[ $(unit "$1") == *"$2"* ]]; }
refused() { if "$@" >"$scratch/said" 2>&1; then return 1; fi; }
said() { grep -qF -- "$1" "$scratch/said" || { cat "$scratch/said" && false; }; }
passed() { echo "passed: $*"; }
soon() {
  for _ in {1..120}; do
    if "$@" 2>/dev/null; then return; fi
    sleep 1
  done
  false
}
files() { (cd "$root" && find boot etc opt usr/local -type f -exec cksum {} + | sort); }

if [[ -n ${2:-} ]]; then
  cp -a "$2" "$root"
else
  debootstrap --variant=minbase --include=systemd,systemd-sysv,make,ca-certificates "$suite" "$root" >/dev/null
fi
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
apt-config dump Acquire >"$root/etc/apt/apt.conf.d/99host"
mkdir "$root/src"
git -C "$checkout" archive HEAD | tar -C "$root/src" -x
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d" # apt starts no daemons
install_it() { inside make --silent -C /src install "$@" >"$scratch/said" 2>&1; }

refused install_it
said "this needs Raspberry Pi OS"
inside /src/tests/install/stand_ins.sh >"$scratch/said" 2>&1 || said "no error"
cp "$root/boot/firmware/config.txt" "$scratch/config.txt"
before=$(files)
install_it DRY_RUN=1
[[ $(files) == "$before" ]]
passed "another system is refused, and a dry run changes nothing"

sources=$(cd "$root/src" && find . | sort)
install_it || true
said "Run 'sudo reboot'"
grep '^ok' "$scratch/said"
[[ $(cd "$root/src" && find . | sort) == "$sources" ]]
[[ $(inside /opt/boardside/venv/bin/python -c 'import cv2, picamera2, numpy; print(numpy.__file__)') == /usr/lib/* ]]
inside boardside demo --fast --seed 1 | grep ' wins\.$'
passed "installed: picamera2 loads on apt's NumPy, and a game plays"

play=(boardside play --script /src/tests/data/booth-game/script.jsonl --state /var/lib/boardside)
inside "${play[@]}" >/dev/null
printf 'mains_hz = 60\r\nbuton_pin = 5\r\n' >"$root/boot/firmware/boardside.toml"
kept() { cat "$root"/var/lib/boardside/game-*.jsonl "$root/boot/firmware/boardside.toml" | cksum; }
saved=$(kept)
echo 'numpy==0.1' >>"$root/src/install/constraints.txt"
refused install_it
said "stopped while building the Python environment"
inside boardside --version
sed -i '$d' "$root/src/install/constraints.txt"
install_it || true
said "Games and settings are as they were"
[[ $(kept) == "$saved" && $(grep -c baudrate=400000 "$root/boot/firmware/config.txt") == 1 ]]
[[ $(cd "$root/opt/boardside" && echo venv*) == "venv venv-b" ]]
passed "a failed upgrade leaves the old release, and a good one keeps games and settings"

systemd-nspawn --quiet --boot --directory "$root" --private-network --register=no --keep-unit \
  --console=passive --link-journal=no >"$scratch/console" 2>&1 &
container=$!
soon unit_has SubState running
soon unit_has StatusText "No Pi camera found"
unit StatusText
[[ $(booted stat -c %U "/proc/$(unit MainPID)") == boardside ]]
booted journalctl --unit boardside >"$scratch/said"
said "did you mean button_pin?"
booted systemd-analyze security boardside.service | tail -n 1
sleep 40
[[ $(unit NRestarts) == 0 ]]
passed "it boots into the service with no devices and a bad setting, and feeds the watchdog"

booted systemctl kill --signal STOP boardside.service
soon unit_has NRestarts 1
soon unit_has SubState running
booted journalctl --unit boardside >"$scratch/said"
said "Watchdog timeout"
passed "the watchdog replaces a hung program"

refused booted boardside doctor --wait 0
cat "$scratch/said"
said "The service is paused"
soon unit_has SubState running
booted systemctl stop boardside.service
[[ $(unit Result) == success && $(kept) == "$saved" ]]
passed "the doctor borrows the devices and gives them back; SIGTERM ends the service cleanly"

for forbidden in reboot "stop dbus.service"; do
  # shellcheck disable=SC2086
  refused booted runuser -u boardside -- systemctl --no-ask-password $forbidden
  grep -Ei 'authentication|access denied' "$scratch/said"
done
refused booted runuser -u nobody -- systemctl --no-ask-password poweroff
grep -Ei 'authentication|access denied' "$scratch/said"
install -D -m 644 "$root/src/tests/install/switch_off.py" "$root/opt/switch_off.py"
install -D -m 644 /dev/stdin "$root/run-once.conf" <<'UNIT'
[Service]
ExecStart=
ExecStart=/opt/boardside/venv/bin/python /opt/switch_off.py
UNIT
booted install -D /run-once.conf /run/systemd/system/boardside.service.d/test.conf
booted systemctl daemon-reload
booted systemctl --no-block start boardside.service
soon refused kill -0 "$container"
wait "$container"
container=""
[[ $(cat "$root/var/lib/boardside/starts") == started ]]
passed "the menu's switch off shuts the system down from inside the sandbox, and nothing else is allowed"

saved=$(kept)
inside make --silent -C /src uninstall
inside make --silent -C /src uninstall >/dev/null
cmp "$root/boot/firmware/config.txt" "$scratch/config.txt"
[[ $(kept) == "$saved" && -z $(find "$root"/{etc,opt,usr/local} -name '*boardside*') ]]
refused inside id boardside
passed "uninstalled, but for games and settings"
