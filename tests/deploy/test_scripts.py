"""The real scripts, in a scratch root.

nmcli and systemctl are the real programs, told to work offline. The other commands that would change the machine only
note that they were run.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion.web.access.codes import Codes, Role

DEPLOY = Path(__file__).parents[2] / "deploy"
NOTED = ("apt-get", "useradd", "usermod", "chown", "udevadm")
NMCLI, SYSTEMCTL = shutil.which("nmcli"), shutil.which("systemctl")

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the Pi's scripts are Linux's")


def needs(program):
    return pytest.mark.skipif(shutil.which(program) is None, reason=f"needs {program}")


class ScratchPi:
    def __init__(self, root):
        self.root, self.data = root, root / "var/lib/higher-or-lower"
        for folder in ("etc", "home/ana"):
            (root / folder).mkdir(parents=True)
        (root / "etc/os-release").write_text("VERSION_CODENAME=bookworm\n")
        for name in NOTED:
            self.command(name, f'echo "{name} $*"')
        self.command("id", '[ "$1" = -u ] && echo 0')
        self.command("dpkg", "echo arm64")
        self.command("getent", "echo ana:x:1000:1000::/home/ana:/bin/bash")
        self.command("raspi-config", "echo GB")
        self.command("runuser", 'shift 3; exec "$@"')
        self.command("systemctl", f'[ "$1" != enable ] || exec {SYSTEMCTL} --root={root} "$@"')
        self.command(
            "nmcli",
            f"""echo "nmcli $1 $2"; cd {root}; case $2 in
                show) test -e profile;;
                add) {NMCLI} --offline "$@" >profile;;
                modify) shift 3; {NMCLI} --offline connection modify "$@" <profile >changed && mv changed profile;;
            esac""",
        )
        self.program("usr/bin/python3", '[ "$1" = -Ic ] && echo 1.24.2 || echo "python3 $*"')
        python = f'[ "$2" = pip ] && echo "$*" || exec {sys.executable} "$@"'
        self.program("opt/higher-or-lower/venv/bin/python", python)

    def command(self, name, script):
        self.program(f"commands/{name}", script)

    def program(self, name, script):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def run(self, script, *before, then=()):
        changes = {"DESTDIR": str(self.root), "SUDO_USER": "ana", "PATH": f"{self.root}/commands:{os.environ['PATH']}"}
        return subprocess.run(
            [*before, DEPLOY / script, *then], env=os.environ | changes, capture_output=True, text=True, check=False
        )


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


@pytest.mark.slow
@needs("nmcli")
@needs("systemctl")
def test_installing_gives_the_way_in_before_touching_the_network_and_again_keeps_everything(pi):
    first = pi.run("install.sh")
    assert first.returncode == 0, first.stderr
    code, password = Codes(pi.data).host, (pi.root / "etc/higher-or-lower/hotspot-password").read_text().strip()
    assert "numpy==1.24.2" in first.stdout
    assert first.stdout.index(f"http://10.42.0.1:8000/host#code={code}") < first.stdout.index("nmcli connection add")
    profile = (pi.root / "profile").read_text()
    assert {f"psk={password}", "mode=ap", "ssid=Higher or Lower", "address1=10.42.0.1/24"} <= set(profile.splitlines())
    assert len(list(pi.root.glob("etc/systemd/system/multi-user.target.wants/higher-or-lower*"))) == 2
    card = (pi.root / "home/ana/higher-or-lower-card.html").read_text()
    assert card.count("<svg") == 4
    assert all(text in card for text in (password, "10.42.0.1:8000", ".local:8000", f"{code[:4]} {code[4:8]}"))

    (pi.data / "games").write_text("a night's play")
    (pi.data / "settings.toml").write_text("[server]\nport = 8080\n")
    second = pi.run("install.sh")
    assert f"http://10.42.0.1:8080/host#code={code}" in second.stdout
    assert (second.returncode, "nmcli connection modify" in second.stdout) == (0, True)
    assert (pi.root / "profile").read_text() == profile
    assert (pi.data / "games").read_text() == "a night's play"

    Codes(pi.data).reset(Role.HOST)
    again = pi.run("install.sh", then=["card"])
    assert (Codes(pi.data).host in again.stdout, "apt-get" in again.stdout) == (True, False)
    assert Codes(pi.data).host[:4] in (pi.root / "home/ana/higher-or-lower-card.html").read_text()


@pytest.mark.parametrize(("command", "says", "complaint"), [("id", "1000", "sudo"), ("dpkg", "armhf", "64-bit")])
def test_the_wrong_system_is_refused_before_anything_is_changed(pi, command, says, complaint):
    pi.command(command, f"echo {says}")
    refused = pi.run("install.sh")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert complaint in refused.stderr


@pytest.mark.parametrize(
    ("states", "starts"),
    [([30] * 4 + [100] * 20, 0), ([100] + [30] * 8 + [100] + [30] * 8, 0), ([30] * 9 + [100] * 20, 1), ([30] * 18, 2)],
    ids=["at home", "two short drops", "at a new venue", "the first try fails"],
)
def test_the_hotspot_starts_only_where_there_is_no_known_wifi(pi, states, starts):
    left = pi.root / "states"
    left.write_text("".join(f"{state} (a state)\n" for state in states))
    pi.command("sleep", f"test -s {left}")
    pi.command("nmcli", f'[ "$3" = device ] && head -1 {left} && sed -i 1d {left} || echo "$*"')
    assert pi.run("hotspot.sh").stdout.count("connection up higher-or-lower") == starts


@pytest.mark.slow
@needs("nmcli")
@pytest.mark.skipif(not Path("/usr/lib/python3/dist-packages/dbusmock").is_dir(), reason="needs python3-dbusmock")
@pytest.mark.parametrize(("state", "starts"), [("100", "0"), ("30", "1")], ids=["connected", "disconnected"])
def test_the_real_nmcli_understands_the_hotspots_script(pi, state, starts):
    (pi.root / "commands/nmcli").unlink()
    pi.command("sleep", f"echo >>{pi.root}/slept; [ $(wc -l <{pi.root}/slept) -le 9 ]")
    ran = pi.run("hotspot.sh", "/usr/bin/python3", Path(__file__).with_name("network_manager.py"), state)
    assert (ran.stdout.strip(), ran.stderr) == (starts, "")


@needs("systemd-analyze")
@pytest.mark.parametrize("unit", sorted(DEPLOY.glob("*.service")), ids=lambda unit: unit.name)
def test_systemd_accepts_the_unit(pi, unit):
    for program in ("venv/bin/companion", "hotspot.sh"):
        pi.program(f"opt/higher-or-lower/{program}", "")
    installed = pi.root / unit.name
    installed.write_text(unit.read_text().replace("/opt/", f"{pi.root}/opt/"))
    verified = subprocess.run(["systemd-analyze", "verify", installed], capture_output=True, text=True, check=False)
    assert verified.returncode == 0
    assert unit.name not in verified.stderr  # a misspelt key is only a warning


@needs("shellcheck")
def test_the_scripts_pass_shellcheck():
    checked = subprocess.run(["shellcheck", *DEPLOY.glob("*.sh")], capture_output=True, text=True, check=False)
    assert (checked.returncode, checked.stdout) == (0, "")
