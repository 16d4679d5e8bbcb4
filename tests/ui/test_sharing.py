"""Work that is done once, the time limit of a picture, and whose turn it is."""

import contextvars
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from svm_core import BadData, ResourceLimit
from svm_core.errors import OutOfTime
from svm_core.numerics.budget import MAX_GRAM_POINTS
from svm_ui.drawing import memory, solving
from svm_ui.drawing.board import Answer
from svm_ui.drawing.memory import recalled, remembered
from svm_ui.server import pool, turns
from svm_ui.server.turns import Job, Superseded, Turns
from svm_ui.state.patches import OPENING, dataset_patch
from svm_ui.state.scene import Scene

pytestmark = pytest.mark.usefixtures("nothing_remembered")
MOONS = Scene.from_json(OPENING | dataset_patch("moons"))


def as_visitor(name, function, *arguments, **options):
    def run():
        memory.visitor.set(name)
        return function(*arguments, **options)

    return contextvars.copy_context().run(run)


def together(count, compute):
    """Each one's outcome, where the work ends only once all of them have asked."""
    asked = threading.Semaphore(0)

    def counted(answer):
        asked.release()
        return answer.result()

    def work():
        for _ in range(0 if calls else count):
            assert asked.acquire(timeout=10)
        calls.append(1)
        return compute(len(calls))

    def ask(_):
        memory.waiting.set(counted)
        try:
            return remembered("key", work)
        except Exception as error:
            return type(error)

    calls = []
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(ask, range(count))), len(calls)


def raising(error):
    def compute(*_):
        raise error

    return compute


def spin(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def test_work_in_flight_is_done_once():
    assert together(20, lambda call: call) == ([1] * 20, 1)
    assert recalled("key") == 1


def test_a_refusal_is_remembered():
    assert together(5, raising(BadData("no"))) == ([BadData] * 5, 1)
    with pytest.raises(BadData):
        remembered("key", lambda: 7)


def test_a_time_out_reaches_those_who_waited_and_is_then_forgotten():
    assert together(5, raising(OutOfTime(10))) == ([OutOfTime] * 5, 1)
    assert remembered("key", lambda: 7) == 7


def test_work_that_its_owner_gives_up_passes_to_one_who_waits():
    outcomes, calls = together(5, lambda call: raising(Superseded)() if call == 1 else call)
    assert (outcomes.count(Superseded), outcomes.count(2), calls) == (1, 4, 2)


def test_one_who_stops_waiting_leaves_no_claim_behind():
    def impatient():
        memory.waiting.set(raising(Superseded))
        with pytest.raises(Superseded):
            remembered("key", lambda: 1)

    contextvars.copy_context().run(impatient)
    assert remembered("key", lambda: 2) == 2


def test_a_result_that_reports_a_time_out_is_kept_for_its_asker_alone():
    assert as_visitor("a", remembered, "key", lambda: "late", timed_out=bool) == "late"
    assert as_visitor("a", recalled, "key") == "late"
    assert as_visitor("b", remembered, "key", lambda: "in time") == "in time"


def test_the_time_limit_is_for_all_of_a_pictures_machines(monkeypatch):
    monkeypatch.setattr(solving, "SECONDS", 0.2)
    solver = solving.Solver(MOONS)
    solver.solve(C=1)
    time.sleep(0.3)
    solver.solve(C=2)
    spin(0.2)
    with pytest.raises(ResourceLimit, match=r"within 0\.2 seconds"):
        solver.solve(C=300, purpose="another")
    assert solving.Solver(MOONS).solve(C=300).gap <= 1e-6


def test_a_time_out_is_not_repeated_for_its_pictures_follow_ups_but_any_change_retries(monkeypatch):
    def solve(pace):
        return solving.Solver(MOONS, pace).solve()

    with monkeypatch.context() as slow:
        slow.setattr(solving, "SECONDS", 0)
        with pytest.raises(OutOfTime):
            solve("settled")
    with pytest.raises(OutOfTime):
        solve("follow-up")
    assert solve("settled") is solve("follow-up")


def test_long_work_that_is_refused_is_refused_again():
    for _ in range(2):
        assert solving.Solver(MOONS).gradually("map", 3, raising(BadData("no"))) == []
        with pytest.raises(BadData):
            solving.Solver(MOONS, "follow-up").gradually("map", 3, raising(BadData("no")))


def test_visitors_share_the_slices_of_long_work_except_one_that_timed_out(monkeypatch):
    monkeypatch.setattr(solving, "SECONDS", 0.05)
    monkeypatch.setattr(solving, "SLICE_SECONDS", 0)
    jobs = []

    def job(turn):
        jobs.append(turn)
        spin(0.06 * (turn == 1))
        return turn

    def finish():
        while (solver := solving.Solver(MOONS, "follow-up")).gradually("map", 3, job) != [0, 1, 2]:
            assert solver.progress < 1

    as_visitor("a", finish)
    as_visitor("a", finish)
    as_visitor("b", finish)
    assert jobs == [0, 1, 2, 1]


class Floor:
    """Jobs in threads, behind one that holds the turn until all of them are waiting."""

    def __init__(self):
        self.turns, self.order = Turns(), []

    def run(self, jobs, work=lambda job: None):
        def one(name):
            with suppress(Superseded), self.turns.taking(jobs[name]):
                self.order.append(name)
                work(jobs[name])

        first = Job("settled", 0, 0)
        first.allowance = 60
        with ThreadPoolExecutor(len(jobs)) as threads, self.turns.taking(first):
            ends = [threads.submit(one, name) for name in jobs]
            while len(self.turns._waiting) + sum(end.done() for end in ends) < len(jobs):
                time.sleep(0.002)
        for end in ends:
            end.result()
        return self.order


def test_edits_go_first_then_drags_then_all_else():
    jobs = {
        "idle": Job("idle", 100, 0.003),
        "heavy": Job("settled", 100, 5),
        "follow-up": Job("follow-up", 100, 0.003),
        "drag": Job("moving", 100, 0.003),
        "edit": Job("settled", 100, 0.003),
    }
    assert Floor().run(jobs) == ["edit", "drag", "follow-up", "heavy", "idle"]


def test_work_that_has_waited_long_goes_before_a_new_edit():
    jobs = {"edit": Job("settled", 100, 0.003), "idle": Job("idle", 100, None)}
    jobs["idle"].due -= turns.PATIENCE["idle"] + 1
    assert Floor().run(jobs) == ["idle", "edit"]


def test_a_job_that_is_stopped_while_it_waits_never_runs():
    jobs = {"stopped": Job("settled", 1, 0), "other": Job("settled", 1, 0)}
    jobs["stopped"].stop()
    assert Floor().run(jobs) == ["other"]


@pytest.mark.parametrize(("points", "most"), [(100, 6), (MAX_GRAM_POINTS, 2)])
def test_long_jobs_take_turns_as_far_as_there_is_memory(points, most):
    floor, begun = Floor(), []

    def work(job):
        for _ in range(4):
            time.sleep(turns.SLICE)
            begun.append(len(floor.turns._begun))
            floor.turns.checkpoint(job)

    floor.run({name: Job("follow-up", points, None) for name in range(6)}, work)
    assert max(begun) == most


def test_an_edit_does_not_wait_for_a_long_job_that_has_no_checkpoint():
    floor = Floor()
    with floor.turns.taking(Job("settled", 100, None)), floor.turns.taking(Job("settled", 1, 0)):
        assert len(floor.turns._running) == 2


def test_waiting_for_anothers_result_leaves_the_turn_free():
    floor, answer, told = Floor(), Answer(), []
    jobs = {"waits": Job("follow-up", 1, None), "works": Job("idle", 1, None)}

    def work(job):
        if job is jobs["waits"]:
            told.append(floor.turns.aside(job, answer))
        else:
            answer.set_result(b"result")

    floor.run(jobs, work)
    assert told == [b"result"]


def test_small_scenes_keep_apart_from_large_ones_and_a_busy_pool_grows(monkeypatch):
    workers, chooser, added = [pool.Worker(), pool.Worker()], pool.Pool(), []
    chooser.most, chooser.workers = 3, dict.fromkeys(workers)
    monkeypatch.setattr(chooser, "_add", lambda: added.append(1))

    def place(number, is_large):
        visitor = pool.Visitor("", print, is_large=is_large)
        (worker := chooser._choose(visitor, workers)).jobs[number] = visitor
        return workers.index(worker)

    assert (place(1, True), place(2, False), added) == (1, 0, [])
    assert [place(3, True), place(4, False), place(5, False)] == [1, 0, 0]
    assert added


def test_the_number_of_workers_can_be_set(monkeypatch):
    monkeypatch.setenv("SVM_LAB_WORKERS", "1")
    assert pool.most_workers() == 1
