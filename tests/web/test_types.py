"""What the routes send is what their types say, from which the page's types are made."""

from typing import get_type_hints

import pytest
from pydantic import TypeAdapter

from tests.engine.stories import action

pytestmark = pytest.mark.slow

PATHS = ["state", "modes", "rules", "log", "me", "access", "history", "history/1", "camera", "check", "health"]


@pytest.mark.parametrize(
    ("mode", "story"),
    [("party", "4H higher 2C"), ("tournament", "4H wager:20 higher 9S"), ("numbers", "secret:4 guess:9")],
)
def test_each_answer_has_its_declared_fields_and_no_others(site, host, mode, story):
    for _ in range(2):
        host.start("Ana", "Ben", mode=mode, table={"advice": True})
        for word in story.split():
            assert host.post("/api/actions", action(word)).ok
    for path in (f"/api/{each}" for each in PATHS):
        endpoint, _ = site.app.url_map.bind("").match(path)
        shape = TypeAdapter(get_type_hints(site.app.view_functions[endpoint])["return"])
        answer = host.get(path)
        assert shape.dump_python(shape.validate_python(answer.ok), mode="json") == answer.ok, path
