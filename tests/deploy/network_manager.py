"""Runs a command beside a mock NetworkManager, on a bus of its own, and prints the connections that it brought up.

For Debian's own Python, which has python3-dbusmock. The first argument is wlan0's state.
"""

import subprocess
import sys

import dbus
from dbusmock import DBusTestCase

NAME, PATH = "org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager"

DBusTestCase.start_system_bus()
server, manager = DBusTestCase.spawn_server_template("networkmanager", {}, stdout=subprocess.DEVNULL)
try:
    wlan = manager.AddWiFiDevice("wlan0", "wlan0", dbus.UInt32(sys.argv[1]))
    manager.AddAccessPoint(wlan, "ap", "table", "00:00:5E:00:53:01", 2, 2425, 5400, 90, 0x100)
    manager.AddWiFiConnection(wlan, "hotspot", "table", "wpa-psk")
    bus = DBusTestCase.get_dbus(system_bus=True)
    settings = bus.get_object(NAME, f"{PATH}/Settings/hotspot")
    profile = settings.GetSettings()
    profile["connection"]["id"] = "higher-or-lower"
    settings.Update(profile)
    subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL, check=False)
    print(len(bus.get_object(NAME, PATH).GetMethodCalls("ActivateConnection")))
finally:
    server.terminate()
    DBusTestCase.tearDownClass()
