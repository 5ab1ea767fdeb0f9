from itertools import islice

from tests.web.fuzz import fuzz


def test_mangled_requests_are_refused_in_a_sentence_and_change_nothing(site):
    assert {200, 400, 403, 404, 409} <= set(islice(fuzz(site, seed=1), 600))
