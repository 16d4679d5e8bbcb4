"""A room of 120 phones, and marking a class's homework."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil

from benchmarks.report import heading, row
from svm_ui.exercises import EXERCISES
from svm_ui.exercises.view import posed
from svm_ui.homework.answers import AnswerFile, answer_of
from svm_ui.homework.marking import mark
from svm_ui.homework.problem import Problem
from svm_ui.state.patches import OPENING, dataset_patch
from tests.phones import Lecturer, phones_in
from tests.server import Server

PHONES, SECONDS = 120, 10
SOFT = {"kernel": "linear", "hard": False}
QUESTIONS = {
    "A line, 30 points": ("line", OPENING),
    "A line, 10,000 points, soft margin": ("line", dataset_patch("overlap", 10_000) | SOFT),
    "Support vectors, 100 points": ("pick", dataset_patch("moons", 100)),
}


def timed(function, *arguments, **options):
    started = time.perf_counter()
    reply = function(*arguments, **options)
    assert reply["status"] == 200, reply
    return 1000 * (time.perf_counter() - started)


def keep_answering(phone, seed):
    """A new answer every second, which is far more than a student sends."""
    random, times = np.random.default_rng(seed), []
    seen = phone.look()["version"]
    time.sleep(random.random())
    for _ in range(SECONDS):
        answer = {"ends": random.normal(size=(2, 2)), "chosen": random.integers(100, size=4)}
        body = {"poll": phone.poll, "answer": answer}
        times.append(timed(phone.call, "answer", body, seen=seen))
        time.sleep(max(0, 1 - times[-1] / 1000))
    return times


def room(server):
    columns = (
        "Answer: median",
        "95th percentile",
        "Server's load",
        "Close",
        "Reveal",
        "All verdicts",
    )
    heading(f"{PHONES} phones, each answering once a second", "Question", *columns)
    process = psutil.Process(server.process.pid)
    for name, (kind, scene) in QUESTIONS.items():
        lecturer = Lecturer(server.url)
        lecturer.ask(kind, scene)
        crowd = phones_in(server.url, lecturer.code, PHONES)
        with ThreadPoolExecutor(PHONES) as pool:
            process.cpu_percent()
            times = np.ravel(list(pool.map(keep_answering, crowd, range(PHONES))))
            load = f"{process.cpu_percent():.0f}%"
            phases = [timed(lecturer.move, phase) for phase in ("closed", "revealed")]
            started = time.perf_counter()
            assert all(reply["verdict"] for reply in pool.map(lambda phone: phone.look(), crowd))
            everyone = 1000 * (time.perf_counter() - started)
        row(name, *np.percentile(times, [50, 95]).tolist(), load, *phases, everyone)


def marking():
    heading("Marking", "Students", "Exercises", "Time")
    problem = Problem("All", exercises=tuple(EXERCISES))
    with tempfile.TemporaryDirectory() as folder:
        for student in map(str, range(PHONES)):
            given = {}
            for key, task in problem.tasks(student).items():
                right = task.worked()[0]
                given[key] = answer_of(task, right, [f"{v:.3g}" for v in right.numbers.values()])
            Path(folder, student).write_bytes(AnswerFile(problem.id, student, given).to_file())
        posed.cache_clear()
        started = time.perf_counter()
        marks = mark(problem, Path(folder))
        seconds = time.perf_counter() - started
    assert [script.total for (script,) in marks.students] == [len(EXERCISES)] * PHONES
    row(PHONES, len(EXERCISES), 1000 * seconds)


if __name__ == "__main__":
    with Server() as running:
        room(running)
    marking()
