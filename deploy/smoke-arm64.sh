#!/bin/bash
# Installs the wheel for a 64-bit Pi, on a release's own Python and numpy, and reads a recording's cards under qemu.
# Needs Debian's mmdebstrap and qemu-user-static, and a Python with pip (PYTHON, or python3). It takes some minutes.
set -euo pipefail

RELEASE=${1:?Usage: $0 bookworm|trixie}
PYTHON=${PYTHON:-python3}
PROJECT=$(cd "$(dirname "$0")/.." && pwd)
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
chmod 755 "$WORK"
SYSTEM=$WORK/system
LIBRARIES=$SYSTEM/usr/lib/aarch64-linux-gnu

on_the_pi() {
    qemu-aarch64-static -cpu cortex-a72 -L "$SYSTEM" -E PYTHONPATH="$WORK/site" \
        -E LD_LIBRARY_PATH="$LIBRARIES:$LIBRARIES/blas:$LIBRARIES/lapack" "$SYSTEM/usr/bin/python3" -P "$@"
}

mmdebstrap --quiet --variant=extract --arch=arm64 --skip=check/qemu --include=python3,python3-numpy,libstdc++6 \
    "$RELEASE" "$SYSTEM"
[[ -e $SYSTEM/lib ]] || ln -s usr/lib "$SYSTEM/lib"
# onnxruntime reads which cores it has from here.
mkdir -p "$SYSTEM/proc"
for core in $(seq 0 $(($(getconf _NPROCESSORS_CONF) - 1))); do
    printf '%s\t: %s\n' processor "$core" Features "fp asimd evtstrm crc32 cpuid" "CPU implementer" 0x41 \
        "CPU architecture" 8 "CPU variant" 0x0 "CPU part" 0xd08 "CPU revision" 3
    echo
done >"$SYSTEM/proc/cpuinfo"

versions=$(on_the_pi -c 'import sys, numpy; print("%d.%d" % sys.version_info[:2], numpy.__version__)')
read -r python numpy <<<"$versions"
"$PYTHON" -m pip wheel --quiet --no-deps --wheel-dir "$WORK" "$PROJECT"
"$PYTHON" -m pip install --quiet --no-compile --no-warn-conflicts --target "$WORK/site" \
    --python-version "$python" --only-binary :all: \
    --platform manylinux_2_28_aarch64 --platform manylinux_2_27_aarch64 --platform manylinux2014_aarch64 \
    "$WORK"/*.whl "numpy==$numpy"
rm -r "$WORK"/site/numpy*  # pip chose the rest to suit it, but the release's own build must do the work

on_the_pi "$PROJECT/deploy/smoke.py"
