#!/bin/bash
# Runs the real installer, over ssh, in an emulated arm64 Debian. Then starts the table there, and has it count cards.
# Needs root, mmdebstrap, openssh-client, and qemu-user-static registered with binfmt_misc.
set -euo pipefail

RELEASE=${1:?Usage: $0 bookworm|trixie}
# Mounts and processes then end with this script.
[[ $$ == 1 ]] || exec unshare --mount --pid --fork --kill-child --mount-proc "$0" "$@"

PROJECT=$(cd "$(dirname "$0")/.." && pwd)
WORK=$(mktemp -d)
PI=$WORK/pi
SSH_PORT=2222
chmod 755 "$WORK"
mount -t tmpfs tmpfs "$WORK"
cd "$WORK"

on_the_pi() { chroot "$PI" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 "$@"; }
until_true() { for _ in {1..600}; do "$@" 2>/dev/null && return; sleep 1; done; "$@"; }

make_system() {
    mkdir -p "$PI/usr/local/share"
    cp -r /usr/local/share/ca-certificates "$PI/usr/local/share" # so that it trusts what this machine does
    mmdebstrap --quiet --skip=check/empty --variant=apt --arch=arm64 --dpkgopt=force-unsafe-io \
        --include=ca-certificates,openssh-server,python3,sudo,systemd,udev "$RELEASE" "$PI"
    printf '[global]\ncert = /etc/ssl/certs/ca-certificates.crt\n' >"$PI/etc/pip.conf"
    mount -t proc proc "$PI/proc"
    mount --rbind /dev "$PI/dev"
    mount --rbind /sys "$PI/sys"
    # onnxruntime reads which cores it has from here.
    for core in $(seq 0 $(($(getconf _NPROCESSORS_CONF) - 1))); do
        printf '%s\t: %s\n' processor "$core" Features "fp asimd evtstrm crc32 cpuid" "CPU implementer" 0x41 \
            "CPU architecture" 8 "CPU variant" 0x0 "CPU part" 0xd08 "CPU revision" 3
        echo
    done >cpuinfo
    mount --bind cpuinfo "$PI/proc/cpuinfo"
}

# What Raspberry Pi OS adds to Debian. Its own archive is not used, so these two packages are empty.
add_pi_parts() {
    for package in python3-lgpio python3-picamera2; do
        mkdir -p "$package/DEBIAN"
        printf 'Package: %s\nVersion: 99\nArchitecture: all\nMaintainer: none\nDescription: empty\n' "$package" \
            >"$package/DEBIAN/control"
        dpkg-deb --build "$package" "$PI/tmp/$package.deb"
        on_the_pi dpkg --install "/tmp/$package.deb"
    done
    on_the_pi sh -c 'groupadd --system gpio && groupadd --system spi'
}

start_ssh() {
    ssh-keygen -q -N '' -f key
    install -D -m 644 key.pub "$PI/root/.ssh/authorized_keys"
    mkdir -p "$PI/run/sshd"
    on_the_pi /usr/sbin/sshd -o "ListenAddress 127.0.0.1:$SSH_PORT"
}

ask() { curl --silent --show-error --fail --noproxy '*' "http://127.0.0.1:8000/api/$1" "${@:2}"; }
shows() { ask state | grep -q "\"showing\":\"$1\""; }

# As the service does, since systemd can't run here.
play() {
    cp "$PROJECT"/tests/fixtures/clips/plain.{mp4,ogg} "$PI/tmp"
    on_the_pi companion listen /tmp/plain.ogg | grep higher
    on_the_pi runuser -u higher-or-lower -- env --chdir=/var/lib/higher-or-lower \
        COMPANION_DATA=/var/lib/higher-or-lower companion serve --host 127.0.0.1 --camera /tmp/plain.mp4 &
    until_true ask state
    ask game --data '{"mode": "party", "players": ["Ana", "Ben"]}' >/dev/null
    until_true shows 4H
}

make_system
add_pi_parts
start_ssh
# As root, since an emulated sudo can't raise anyone else.
"$PROJECT/deploy/to-pi.sh" root@127.0.0.1 -p $SSH_PORT -i key \
    -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null
grep -q '<svg' higher-or-lower-card.html
grep -x mode=ap "$PI/etc/NetworkManager/system-connections/higher-or-lower.nmconnection"
on_the_pi systemctl is-enabled higher-or-lower higher-or-lower-hotspot
on_the_pi systemd-analyze verify higher-or-lower.service higher-or-lower-hotspot.service
play
echo "Passed on $RELEASE"
