"""A table's side of MQTT: it publishes what happens, and takes input only if the host allows."""

from __future__ import annotations

import json
import secrets
import threading
from collections.abc import Iterable
from contextlib import suppress

from paho.mqtt.client import MQTTMessage
from pydantic import TypeAdapter, ValidationError

from companion.engine import Refusal
from companion.engine.cards import card_name
from companion.engine.events import EventKind
from companion.engine.setup import MODES
from companion.engine.state import ModeName
from companion.network.broker import Broker, Connection
from companion.network.home_assistant import BUTTONS, discovery
from companion.network.messages import (
    MOST_GAMES,
    OFFLINE,
    ONLINE,
    Final,
    PlayerRecord,
    Records,
    Result,
    Results,
    Summary,
    topic,
)
from companion.ports import Health
from companion.table import NotFound, State, StorageError, Table, Update
from companion.table.game.log import LogLine
from companion.table.storage.history import GameSummary
from companion.worker import Worker

FOLDER_ID = "mqtt/id"
"""Tells this data folder's games from those of another table that has, or had, the same name."""
CHECK_SECONDS = 1.0
"""Deleting a past game changes no state, so the history is looked at this often."""
LARGEST_INPUT = 4096
FINAL = TypeAdapter(Final)


def records(mode: ModeName, log: Iterable[LogLine]) -> Records:
    events = [event for line in log for event in line["events"]]

    def greatest(kind: EventKind) -> PlayerRecord | None:
        event = max(
            (each for each in events if each["kind"] == kind), key=lambda each: each["amount"] or 0, default=None
        )
        return (
            {"player": event["player"], "amount": event["amount"]}
            if event and event["player"] and event["amount"]
            else None
        )

    miss, drinking = greatest(EventKind.MISS), MODES[mode].scoring == "drinks"
    return {
        "biggest_miss": miss if drinking else None,
        "biggest_loss": None if drinking else miss,
        "longest_streak": greatest(EventKind.RIGHT),
    }


def summary(state: State) -> Summary:
    """Each field is named here, so that nothing new in the state is published by accident."""
    if state["mode"] is None:
        return {"mode": None, "turn": None, "showing": None, "pile": None, "players": [], "card": None, "owed": 0}
    showing, deck = state.get("showing"), state.get("deck")
    names = {card["card"]: card["name"] for card in deck["cards"]} if deck else {}
    return {
        "mode": state["mode"],
        "game": state["game"],
        "over": state["over"],
        "winners": state["winners"],
        "turn": state["turn"],
        "showing": showing,
        "card": showing and (names.get(showing) or card_name(showing)),
        "pile": state.get("pile"),
        "owed": sum(player.get("owed", 0) for player in state["players"]),
        "players": [
            {
                "name": each["name"],
                "drinks": each.get("drinks"),
                "owed": each.get("owed"),
                "bankroll": each.get("bankroll"),
            }
            for each in state["players"]
        ],
    }


class Publisher:
    def __init__(self, table: Table, broker: Broker, name: str, *, takes_input: bool = False) -> None:
        self._table, self._name, self._takes_input = table, name, takes_input
        self._id: str = table.store.get(FOLDER_ID) or secrets.token_hex(6)
        self._sent: dict[str, object] = {}
        self._past_records: dict[int, Records] = {}
        self._sending = threading.Lock()
        self._connection = Connection(
            broker,
            topics=[topic(name, "press"), topic(name, "final")] if takes_input else [],
            on_change=self._greet,
            on_message=self._take,
            name=f"table-{self._id}-{name}",
            will=(topic(name, "status"), OFFLINE),
        )
        self._results = Worker("mqtt-results", self._send_results, every=CHECK_SECONDS)
        self._feed = table.listen(self._follow)
        self._connection.start()

    def health(self) -> Health:
        return self._connection.health()

    def close(self) -> None:
        self._feed.close()
        self._results.stop()
        self._send_results()
        self._connection.close()

    def _greet(self, connected: bool) -> None:
        if connected:
            with self._sending:
                self._sent = {}
            where, device = discovery(self._name, takes_input=self._takes_input)
            self._connection.publish(where, json.dumps(device), retain=True)
            self._connection.publish(topic(self._name, "status"), ONLINE, retain=True)
            self._results.wake()

    def _follow(self, update: Update) -> None:
        for event in update.events:
            self._connection.publish(
                topic(self._name, "event"), json.dumps({"event_type": event.kind, **event.to_json()})
            )
        self._send_state()
        if update.state.get("over"):
            self._results.wake()

    def _send_state(self) -> None:
        with self._sending, suppress(StorageError):
            state = self._table.state()
            if self._connection.connected and self._sent.get("state") != state["seq"]:
                best = records(state["mode"], self._table.history.log()) if state["mode"] else {}
                more = {"seq": state["seq"], "takes_input": self._takes_input, **best}
                self._connection.publish(topic(self._name, "state"), json.dumps(summary(state) | more), retain=True)
                self._sent["state"] = state["seq"]

    def _send_results(self) -> None:
        self._send_state()
        with self._sending, suppress(StorageError, NotFound):  # it is tried again in a moment
            if not self._connection.connected:
                return
            if self._table.store.get(FOLDER_ID) is None:
                self._table.store.put(FOLDER_ID, self._id)
            state, (tonight_from, games) = self._table.state(), self._table.history.latest(MOST_GAMES)
            # A correction to the game on the table can change its records and nothing else.
            version = tonight_from, games, state["seq"] if state.get("over") else None
            if self._sent.get("results") == version:
                return
            sent = [self._result(game, past=game["game"] != state.get("game")) for game in games]
            results: Results = {"seq": state["seq"], "tonight_from": tonight_from, "games": sent}
            self._connection.publish(topic(self._name, f"result/{self._id}"), json.dumps(results), retain=True)
            self._sent["results"] = version

    def _result(self, game: GameSummary, *, past: bool) -> Result:
        number = game["game"]
        best = self._past_records.get(number) or records(game["mode"], self._table.history.game(number)["log"])
        if past:
            self._past_records[number] = best
        return {
            "game": number,
            "started": game["started"],
            "mode": game["mode"],
            "over": game["over"],
            "players": list(game["players"]),
            **best,
        }

    def _take(self, message: MQTTMessage) -> None:
        """One that the broker kept is old, and would be played again at every connection."""
        if message.retain or len(message.payload) > LARGEST_INPUT:
            return
        state, word = self._table.state(), message.payload.decode(errors="replace").strip().lower()
        with suppress(Refusal, StorageError, ValidationError):
            if message.topic == topic(self._name, "press") and word in BUTTONS:
                self._table.act({"do": "press", "button": word})
            elif message.topic == topic(self._name, "final") and state.get("over", True):
                options = {"table": state["last_setup"]["table"]} if state["last_setup"] else {}
                self._table.start({**FINAL.validate_json(message.payload), **options, "seq": state["seq"]})
