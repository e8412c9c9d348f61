#!/usr/bin/env bash
# Verifies and scores the systemd unit, and puts questions to the polkit rule. Usage: service.sh SCRATCH
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
cd "${1:?usage: service.sh SCRATCH}"

# The program must exist. Without --recursive-errors, a misspelt directive is only a warning.
verify() { systemd-analyze verify --man=no --recursive-errors=no "./$1"; }
sed 's|^ExecStart=[^ ]*|ExecStart=/bin/true|' "$checkout/systemd/boardside.service" >boardside.service
verify boardside.service
sed 's/^WatchdogSec/WatchdogSeconds/' boardside.service >misspelt.service
if verify misspelt.service 2>/dev/null; then
  echo "systemd-analyze let a misspelt directive pass" >&2
  exit 1
fi
systemd-analyze security --offline=true --threshold=30 ./boardside.service | tail -n 1

for line in Type=notify Restart=always User=boardside 'WatchdogSec=[1-9].*'; do
  grep -qx "$line" boardside.service || { echo "the unit lacks $line" >&2 && exit 1; }
done
if grep -E '^(PrivateDevices|ProtectClock|DeviceAllow|ProcSubset|PrivateNetwork|PrivateUsers)=' boardside.service; then
  echo "that line would hide the Pi's devices from the service" >&2
  exit 1
fi

# Duktape is the engine in which polkit runs its rules.
cat - "$checkout/systemd/50-boardside.rules" >rule.js <<'JS'
var rule, polkit = {addRule: function (f) { rule = f; }, Result: {YES: "yes", NOT_HANDLED: null}};
JS
cat >>rule.js <<'JS'
["boardside", "pi"].forEach(function (user) {
    ["login1.power-off", "login1.power-off-multiple-sessions", "login1.power-off-ignore-inhibit",
     "login1.reboot", "login1.halt", "systemd1.manage-units", "policykit.exec"].forEach(function (action) {
        if (rule({id: "org.freedesktop." + action}, {user: user})) print(user, action);
    });
});
JS
duk rule.js | diff - <(printf 'boardside login1.%s\n' power-off power-off-multiple-sessions)
