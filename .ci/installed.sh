#!/usr/bin/env bash
# Installs Boardside with no extras, from a wheel and from a git URL, and uses it away from the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
cd "$1"
python3 -m venv plain
git clone --quiet "$checkout" source
plain/bin/pip wheel --quiet --no-deps --wheel-dir wheels ./source
python3 "$checkout/tests/install/check_wheel.py" wheels/boardside-*.whl
for origin in wheels/boardside-*.whl "git+file://$checkout"; do
  plain/bin/pip install --quiet "$origin"
  if plain/bin/python -c 'import gpiozero' 2>/dev/null; then
    echo "gpiozero came without its extra" >&2
    exit 1
  fi
  plain/bin/boardside kit --game migration --out kit
  plain/bin/boardside demo --seed 1 >demo.txt
  grep ' wins\.$' demo.txt
  plain/bin/python "$checkout/tests/install/fetch_page.py" plain/bin/boardside
  plain/bin/pip uninstall --quiet --yes boardside
done

# As somebody else's CI would: the guide's script and test, and a game from another package.
plain/bin/pip install --quiet wheels/boardside-*.whl pytest
plain/bin/python "$checkout/tests/install/pair_phone.py" plain/bin/boardside
cp -r source/examples/ci theirs
(cd theirs && ../plain/bin/boardside play --script first_turn.jsonl >answers.jsonl && ../plain/bin/pytest -q)
plain/bin/pip install --quiet --no-deps ./source/examples/leapfrog ./source/tests/data/add-on-1
for game in leapfrog snakes ludo; do plain/bin/boardside kit --game "$game" --out kit; done
