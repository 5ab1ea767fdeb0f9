"""Posted objects, read into values."""

from __future__ import annotations

import json
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StrictStr, ValidationError

from companion.engine import Action, Malformed, Setup, parse_action, parse_setup
from companion.engine.actions import Call, Flip, Swap
from companion.table.options import Options

MOST_INSERTED = 20
LONGEST_ID = 200


class Button(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"
    PASS = "pass"  # or Bank, in the casino
    UNDO = "undo"


class Posted(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Press(Posted):
    button: Button


class Discard(Posted):
    held: StrictStr | None = None


class SetNextCall(Posted):
    insure: StrictBool = False
    colour: Literal["red", "black"] | None = None


class Dismiss(Posted): ...


class Pause(Posted): ...


class Resume(Posted): ...


class Rematch(Posted): ...


class NewNight(Posted): ...


class Correct(Posted):
    step: Annotated[StrictInt, Field(ge=1)]
    remove: Annotated[StrictInt, Field(ge=0)] = 0
    insert: Annotated[tuple[dict[str, Any], ...], Field(max_length=MOST_INSERTED)] = ()
    confirm: StrictBool = False
    dry_run: StrictBool = False

    def actions(self) -> tuple[Action, ...]:
        return tuple(parse_action(action) for action in self.insert)


@dataclass(frozen=True)
class Answer:
    """A flip that can only name one held card."""

    card: str
    held: str


@dataclass(frozen=True)
class Rewager:
    """A call or swap that first repeats the last wager, if no hand is open."""

    action: Call | Swap


@dataclass(frozen=True)
class SetOptions:
    changes: dict[str, Any]


Command = Action | Posted | Answer | Rewager | SetOptions

POSTED: dict[str, type[Posted]] = {
    "press": Press,
    "discard": Discard,
    "next_call": SetNextCall,
    "dismiss": Dismiss,
    "pause": Pause,
    "resume": Resume,
    "rematch": Rematch,
    "new_night": NewNight,
    "correct": Correct,
}


@dataclass(frozen=True)
class Envelope:
    """What makes a request safe to repeat, and to race."""

    id: str | None = None
    seq: int | None = None
    turn_seq: int | None = None


class _Extras(Posted):
    held: StrictStr | None = None
    repeat_wager: StrictBool = False


def parse_command(posted: object) -> tuple[Command, Envelope]:
    fields, envelope = _open(posted, "An action")
    do = fields.get("do")
    rest = {name: value for name, value in fields.items() if name != "do"}
    if do == "options":
        return SetOptions(_validated(Options, rest).model_dump(exclude_unset=True)), envelope
    if not isinstance(do, str) or do not in POSTED:
        return _rules_action(fields), envelope
    command = _validated(POSTED[do], rest)
    if isinstance(command, Correct):
        _check_correction(command)
    return command, envelope


def parse_game(posted: object) -> tuple[Setup, Options, Envelope]:
    fields, envelope = _open(posted, "A set-up")
    options = fields.pop("table", None)
    return parse_setup(fields), Options() if options is None else _validated(Options, options), envelope


def _open(posted: object, what: str) -> tuple[dict[str, Any], Envelope]:
    if not isinstance(posted, dict):
        raise Malformed(f"{what} must be a JSON object.")
    fields = dict(posted)
    given, seq, turn_seq = (fields.pop(name, None) for name in ("id", "seq", "turn_seq"))
    if given is not None and (type(given) not in (str, int) or not 0 < len(str(given)) <= LONGEST_ID):
        raise Malformed(f"The id must be a whole number, or text of 1 to {LONGEST_ID} characters.")
    if any(number is not None and type(number) is not int for number in (seq, turn_seq)):
        raise Malformed("The seq must be a whole number: the one in the state.")
    return fields, Envelope(None if given is None else json.dumps(given), seq, turn_seq)


def _rules_action(fields: dict[str, Any]) -> Command:
    extras = _validated(_Extras, {name: fields.pop(name) for name in _Extras.model_fields if name in fields})
    action = parse_action(fields)
    if extras.held is not None and not isinstance(action, Flip):
        raise Malformed("Only a flip or a discard can name a held card.")
    if extras.repeat_wager:
        if not isinstance(action, Call | Swap):
            raise Malformed("Only a call or a swap can repeat the wager.")
        return Rewager(action)
    return Answer(action.card, extras.held) if isinstance(action, Flip) and extras.held is not None else action


def _check_correction(correction: Correct) -> None:
    if not correction.remove and not correction.insert:
        raise Malformed("A correction must remove something, insert something, or both.")
    if any(action.do == "undo" for action in correction.actions()):
        raise Malformed("A correction can't insert an undo. Remove the action instead.")


Model = TypeVar("Model", bound=BaseModel)


def _validated(model: type[Model], fields: object) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        name = repr(str(first["loc"][0])[:40]) if first["loc"] else "'table'"
        if first["type"] == "extra_forbidden":
            raise Malformed(f"There is no field called {name} here.") from None
        raise Malformed(f"{name} is not right: {first['msg']}.") from None
