#!/bin/bash
# Starts the Pi's own hotspot once it has gone 45 seconds without Wi-Fi.
# The hotspot then stays until the next boot, so that it never vanishes in mid-game.
set -u

CHECK_SECONDS=5
CHECKS=9

missed=0
while sleep "$CHECK_SECONDS"; do
    # NetworkManager's number for "connected", which a running hotspot is too.
    if [[ $(nmcli --get-values GENERAL.STATE device show wlan0) == 100* ]]; then
        missed=0
    elif ((++missed >= CHECKS)); then
        missed=0
        nmcli radio wifi on
        nmcli connection up higher-or-lower
    fi
done
