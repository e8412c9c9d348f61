#!/usr/bin/env bash
# Prints the Debian mirror that this machine's apt is set to use, whether or not it has fetched its lists.
set -euo pipefail
# shellcheck disable=SC2016
apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
  awk '!found && $1 ~ /^(bookworm|trixie|stable)$/ && $2 == "main" { print $3; found = 1 } END { exit !found }' ||
  { echo "apt's sources name no mirror of Debian Bookworm or Trixie" >&2 && exit 1; }
