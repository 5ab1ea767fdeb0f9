#!/bin/sh
# The companion command on an installed Pi. The doctor runs as the service does, so that it sees the same.
program=/opt/higher-or-lower/venv/bin/companion
data=/var/lib/higher-or-lower

if [ "${1:-}" = doctor ]; then
    exec sudo -u higher-or-lower env --chdir="$data" COMPANION_DATA="$data" "$program" "$@"
fi
exec "$program" "$@"
