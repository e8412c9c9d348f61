#!/usr/bin/env bash
# Adds or removes Boardside's own lines in a Pi's config.txt, and leaves every other line as it is.
set -euo pipefail

BEGIN="# Boardside: I2C for the OLED"
END="# Boardside: end"

if [[ $# != 2 || ! $1 =~ ^(add|remove)$ || ! -f $2 ]]; then
  echo "usage: i2c.sh add|remove CONFIG.TXT" >&2
  exit 2
fi
config=$2
# A speed that somebody has changed in our block stays as they set it.
speed=$(tr -d '\r' <"$config" | sed -n "/^$BEGIN\$/,/^$END\$/s/^dtparam=i2c_arm_baudrate=\([0-9][0-9]*\)\$/\1/p" | head -n 1)
# [all] ends any section for one model of Pi.
block=$(printf '%s\n' "$BEGIN" "[all]" "dtparam=i2c_arm=on" "dtparam=i2c_arm_baudrate=${speed:-400000}" "$END")

# Between the marks only our own settings go, as other programs may have put theirs there.
others() {
  awk -v begin="$BEGIN" -v end="$END" '
    { line = $0; sub(/\r$/, "", line) }
    line == begin { inside = 1; next }
    line == end { inside = 0; next }
    inside && line ~ /^(\[all\]|dtparam=i2c_arm=on|dtparam=i2c_arm_baudrate=[0-9]+)$/ { next }
    { print }' "$config"
}

if [[ $1 == add ]]; then
  [[ $(tr -d '\r' <"$config") != *"$block"* ]] || exit 0
else
  grep -qF "$BEGIN" "$config" || exit 0
fi

# A Pi with half a config.txt may not boot, so the file is replaced whole.
draft=$config.boardside-new
trap 'rm -f "$draft"' EXIT
others >"$draft"
[[ $1 == remove ]] || echo "$block" >>"$draft"
sync "$draft"
mv "$draft" "$config"
sync "$(dirname "$config")"
