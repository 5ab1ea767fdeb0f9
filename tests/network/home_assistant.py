"""Run by Home Assistant's own Python: puts a table's messages through its schemas, and prints the sensors' values."""

import asyncio
import json
import sys
from importlib import import_module

from homeassistant.components.mqtt.schemas import DEVICE_DISCOVERY_SCHEMA, SHARED_OPTIONS
from homeassistant.core import HomeAssistant


async def main(device, state, events):
    HomeAssistant(".")
    assert set(device) <= set(DEVICE_DISCOVERY_SCHEMA(device))
    shared, shown = {key: device[key] for key in (*SHARED_OPTIONS, "device") if key in device}, {}
    for name, component in device["components"].items():
        platform = component.pop("platform")
        taken = import_module(f"homeassistant.components.mqtt.{platform}").DISCOVERY_SCHEMA(shared | component)
        # It drops a misspelt key without a word.
        assert set(shared | component) <= set(taken) and set(device["device"]) <= set(taken["device"]), name
        if platform == "sensor":
            shown[name] = taken["value_template"].async_render_with_possible_json_value(json.dumps(state))
        if platform == "event":
            assert events and all(event["event_type"] in taken["event_types"] for event in events)
    print(json.dumps(shown))


asyncio.run(main(*json.load(sys.stdin)))
