from tests.browser.walk import walk


def test_a_random_walk_meets_no_traceback_and_no_picture_of_other_points(tab):
    assert walk(tab, steps=120, seed=1).total() == 120
