#!/bin/bash
# Installs this clone's last commit on a Pi, and brings back the host's card. Any further arguments go to ssh.
set -euo pipefail

PI=${1:?Usage: $0 USER@table.local}
shift
WORK=$(mktemp -d /tmp/pi.XXXXXX)
# One connection, so that the password is asked for once.
SSH=(ssh -o ControlMaster=auto -o ControlPersist=30 -o "ControlPath=$WORK/ssh" "$@")
trap '"${SSH[@]}" -O exit "$PI" 2>/dev/null || true; rm -rf "$WORK"' EXIT

copy=$(git -C "$(dirname "$0")/.." archive HEAD | "${SSH[@]}" "$PI" "cd \$(mktemp -d) && tar -x && pwd")
"${SSH[@]}" -t "$PI" "sudo $copy/deploy/install.sh && sudo rm -r $copy"
"${SSH[@]}" "$PI" cat higher-or-lower-card.html >"$WORK/card"
install -m 600 "$WORK/card" higher-or-lower-card.html
echo "The card to print is here too: $PWD/higher-or-lower-card.html"
