from engine.stealers.bots.marines.shortlist import REST, STAND_GUARD, Shortlist


def test_the_order_of_two_options_at_one_node_owes_nothing_to_earlier_moves():
    """The network takes the first of equals, so a game would depend on those that its worker had played before."""
    for earlier_scores in ([], [1, 2], [1, 3, 2]):
        shortlist = Shortlist()
        shortlist.clear(4, 100)
        for score in earlier_scores:
            shortlist.admit(0, REST, 0, score)
        shortlist.clear(4, 100)
        for node, ending, score in [(7, STAND_GUARD, 20), (7, REST, 10), (5, REST, 0)]:
            shortlist.admit(node, ending, 0, score)
        shortlist.sort_by_node()
        listed = [(option.node, option.ending) for option in map(shortlist.option, range(shortlist.count))]
        assert listed == [(5, REST), (7, STAND_GUARD), (7, REST)]
