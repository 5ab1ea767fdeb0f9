#!/bin/sh
# The companion command on an installed Pi. The doctor runs as the service does, so that it sees the same.
program=/opt/higher-or-lower/venv/bin/companion
data=/var/lib/higher-or-lower

case ${1:-} in
doctor) exec sudo -u higher-or-lower env --chdir="$data" COMPANION_DATA="$data" "$program" "$@" ;;
card) exec sudo /opt/higher-or-lower/install.sh card ;;
esac
exec "$program" "$@"
