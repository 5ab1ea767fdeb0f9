"""The real Mosquitto, and a client that notes all that it is sent."""

from __future__ import annotations

import getpass
import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil
from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from companion.network.broker import Broker
from companion.network.wall.mosquitto import find
from testbed.servers import free_port
from testbed.waiting import eventually

PASSWORD = "p@ss:w/rd#1"


class Mosquitto:
    def __init__(self, folder: Path, settings: str = "") -> None:
        self.port = free_port()
        self.url = f"mqtt://bar:{PASSWORD}@127.0.0.1:{self.port}"
        self.address, self._file, passwords = Broker.parse(self.url), folder / "mosquitto.conf", folder / "passwords"
        subprocess.run([find("mosquitto_passwd"), "-c", "-b", passwords, "bar", PASSWORD], check=True)
        own = f"listener {self.port} 127.0.0.1\npassword_file {passwords}\nuser {getpass.getuser()}\nlog_type error\n"
        self._file.write_text(f"{own}set_tcp_nodelay true\n{settings}")
        self.start()

    def start(self) -> None:
        self.process = psutil.Popen([find("mosquitto"), "-c", self._file])
        eventually(lambda: any(each.status == "LISTEN" for each in self.process.net_connections()))

    def kill(self) -> None:
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()


class Spy:
    def __init__(self, broker: Broker) -> None:
        self.messages, subscribed = list[MQTTMessage](), list[bool]()
        self.client = Client(CallbackAPIVersion.VERSION2)
        self.client.username_pw_set(broker.user, broker.password)
        self.client.on_subscribe = lambda *_: subscribed.append(True)
        self.client.on_message = lambda _client, _data, message: self.messages.append(message)
        self.client.connect(broker.host, broker.port)
        self.client.subscribe("#")
        self.client.loop_start()
        eventually(lambda: subscribed)

    def heard(self, part: str) -> list[Any]:
        payloads = [each.payload.decode() for each in list(self.messages) if part in each.topic]
        return [json.loads(each) if each.startswith("{") else each for each in payloads]

    def latest(self, part: str, wanted: Callable[[Any], object] = bool) -> Any:
        eventually(lambda: self.heard(part) and wanted(self.heard(part)[-1]))
        return self.heard(part)[-1]

    def send(self, topic: str, payload: dict[str, object] | str | bytes, retain: bool = False) -> None:
        text = json.dumps(payload) if isinstance(payload, dict) else payload
        self.client.publish(f"higher-or-lower/{topic}", text, qos=1, retain=retain).wait_for_publish()

    def close(self) -> None:
        self.client.disconnect()
        self.client.loop_stop()
