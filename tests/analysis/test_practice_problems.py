from collections import Counter
from itertools import islice

import numpy as np
import pytest

from olsgui.analysis.practice_problems import LARGEST_X, LARGEST_Y, problems


def line(problem):
    return tuple(np.polyfit(problem.x, problem.y, 1).round(9))


def test_every_problem_is_new_and_comes_out_whole_with_no_point_on_the_line():
    made = list(problems(0))
    assert len(set(made)) == len(made) > 1000
    for problem in made:
        slope, intercept = line(problem)
        assert slope in (-3, -2, -1, 1, 2, 3)
        assert intercept in range(1, LARGEST_Y + 1)
        assert all(y != intercept + slope * x for x, y in zip(problem.x, problem.y, strict=True))
        assert 0 <= min(problem.y) <= max(problem.y) <= LARGEST_Y
        assert max(problem.x) <= LARGEST_X


def test_a_class_of_thirty_gets_thirty_different_lines():
    for seed in range(5):
        assert len(set(map(line, islice(problems(seed), 30)))) == 30


def test_the_seed_decides():
    first = [tuple(islice(problems(seed), 5)) for seed in (7, 7, -7, 8)]
    assert first[0] == first[1]
    assert len(set(first)) == 3


def answers(problem):
    x, y = np.array(problem.x), np.array(problem.y)
    (slope, intercept), dx = line(problem), x - x.mean()
    e = (y - intercept - slope * x).round()
    return slope, intercept, e @ e, tuple(e), dx @ dx, round(dx @ y), y.sum(), x @ y


@pytest.mark.parametrize("seed", [1718, *range(8)])
def test_neighbours_share_no_answer_and_no_answer_is_common(seed):
    for kind in zip(*map(answers, islice(problems(seed), 100)), strict=True):
        assert all(len(set(kind[start : start + 4])) == 4 for start in range(97))
        assert max(Counter(kind[:30]).values()) <= 6


def test_swapping_the_slope_and_the_intercept_is_never_right():
    assert all(problem.slope != problem.intercept for problem in islice(problems(1), 1000))
