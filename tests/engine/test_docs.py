import doctest
from pathlib import Path

from companion import engine
from companion.engine.actions import Action

DOCS = Path(__file__).parents[2] / "docs"


def test_the_python_example_runs():
    failed, tried = doctest.testfile(str(DOCS / "reference/state.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_every_public_name_action_and_setting_is_documented():
    state, rules = ((DOCS / name).read_text(encoding="utf-8") for name in ("reference/state.md", "playing/rules.md"))
    names = [*engine.__all__, *(kind.do for kind in Action.__subclasses__())]
    settings = [setting["name"] for mode in engine.describe_modes() for setting in mode["settings"]]
    assert [name for name in names if f"`{name}" not in state] == []
    assert [name for name in settings if f"`{name}`" not in rules] == []
