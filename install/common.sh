# What install.sh and uninstall.sh share: where things go, and the dry run.
# shellcheck shell=bash disable=SC2034

export PATH=$PATH:/usr/sbin:/sbin
umask 022

HOME_DIR=/opt/boardside
COMMAND=/usr/local/bin/boardside
UNIT=/etc/systemd/system/boardside.service
RULE=/etc/polkit-1/rules.d/50-boardside.rules
MODULES=/etc/modules-load.d/boardside.conf
BOOT_CONFIG=/boot/firmware/config.txt
SETTINGS=/boot/firmware/boardside.toml
GAMES=/var/lib/boardside
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
dry_run=false
doing="starting"

fail() {
  echo "boardside: $*" >&2
  exit 1
}

read_arguments() {
  case "$*" in
    "") [[ $(id -u) == 0 ]] || fail "this changes the system, so run it with sudo; DRY_RUN=1 only shows the steps" ;;
    --dry-run) dry_run=true ;;
    *) fail "the only option is --dry-run" ;;
  esac
  trap 'echo "boardside: stopped while $doing; mend the error above, then run this again" >&2' ERR
}

step() {
  doing=$1
  echo "== ${1^}"
}

# Every change goes through here.
run() {
  if $dry_run; then
    printf '  %q' "$1"
    printf ' %q' "${@:2}"
    echo
  else
    "$@"
  fi
}

systemd_is_running() {
  [[ -d /run/systemd/system ]] && ! systemd-detect-virt --quiet --chroot 2>/dev/null
}
