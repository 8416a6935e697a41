"""A short run of the monkey, whose long runs are made by hand."""

from tools.monkey import Monkey


def test_random_clicks_and_keys_raise_nothing_and_lose_no_document(window, own_workers, tmp_path):
    monkey = Monkey(window, tmp_path, seed=1)
    assert monkey.run(400) == []
    assert monkey.first, "it never opened a scenario"
