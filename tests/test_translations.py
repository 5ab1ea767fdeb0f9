"""Every catalogue has just the entries that the source uses, and each can be filled in."""

import re

import pytest

from companion.engine import Setup
from companion.engine.messages import Message
from companion.engine.setup import MODES, rules_in_force
from companion.languages import language
from scripts.translations import catalogue_at, paths, template, texts

FIELD = re.compile(r"(?<!\{)\{\w+[^{}]*\}")
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def wanted():
    return {(each.context, each.id) for each in template() if each.id}


@pytest.mark.parametrize("path", paths(), ids=lambda path: path.stem)
def test_no_entry_is_missing_or_unused_and_each_keeps_its_fields(path, wanted):
    entries = [each for each in catalogue_at(path) if each.id]
    assert {(each.context, each.id) for each in entries} == wanted, "Run: python -m scripts.translations"
    for entry in entries:
        english, forms = (entry.id[1], entry.string) if entry.pluralizable else (entry.id, [entry.string])
        for form in forms:
            assert form and not entry.fuzzy, entry.id
            assert set(FIELD.findall(form)) == set(FIELD.findall(english)), entry.id


def test_a_code_has_one_sentence():
    coded = {text for text in texts() if text[0]}
    assert len(dict(coded)) == len(coded)


@pytest.mark.parametrize(("count", "words"), [(1, "1 shot"), (3, "3 shoty"), (5, "5 shotów"), (22, "22 shoty")])
def test_the_server_picks_the_plural_too(count, words):
    assert language("pl").say(Message("shots", "{count:# shot|# shots}", count=count)) == words


@pytest.mark.parametrize("mode", MODES)
def test_no_rule_is_left_in_english(mode):
    rules = rules_in_force(Setup(mode, tuple(map(str, range(MODES[mode].seats[0])))))
    for label, rule in rules.items():
        assert not re.search("[a-z]", language("zh").t(label) + language("zh").say(rule)), label
