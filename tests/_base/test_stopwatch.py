"""The stopwatch's rules, on jobs that state their own times."""

import pytest

from oefec._base import stopwatch
from oefec._base.stopwatch import Job, measure


def scripted(times, log, name="job"):
    left = iter(times)
    return Job(lambda: (log.append(name) or next(left), [0, 1]), 2, [1])


def test_jobs_take_turns_and_the_least_time_counts():
    log = []
    jobs = {"a": scripted([8, 4, 6], log, "a"), "b": scripted([2, 10, 12], log, "b")}
    assert (measure(jobs, 3), "".join(log)) == ({"a": 2, "b": 1}, "ababab")


@pytest.mark.parametrize(("seconds", "passes"), [(0.001, 10), (0.02, 4), (0.4, 2), (0.6, 1)])
def test_slow_jobs_get_fewer_passes(seconds, passes):
    log = []
    measure({"job": scripted([seconds] * 10, log)}, 10, enough=0.05)
    assert len(log) == passes


def test_a_wrong_result_in_any_pass_is_an_error():
    results = iter([[1], [1], [2]])
    with pytest.raises(ArithmeticError, match="mul gave a wrong result"):
        measure({"mul": Job.in_python(lambda: next(results), 1, [1])}, 3)


def test_a_lap_reads_the_clock_asked_for(monkeypatch):
    monkeypatch.setattr(stopwatch, "perf_counter", iter([1, 4]).__next__)
    monkeypatch.setattr(stopwatch, "process_time", iter([1, 3]).__next__)
    assert (stopwatch.lap(list), stopwatch.lap(list, cpu=True)) == ((3, []), (2, []))
