from tests.samples import exercise


def test_the_ticks_are_redrawn_when_the_range_changes(user):
    user.open(exercise())

    def ticks(x_range):
        user.plot.set_ranges(x_range, (0, 10))
        user.settle()
        return user.plot.grab(user.plot.x_axis.geometry().toRect()).toImage()

    assert ticks((0, 10)) != ticks((20, 30))
    assert ticks((0, 10)) == ticks((0, 10))
