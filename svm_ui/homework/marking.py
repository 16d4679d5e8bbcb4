"""Marking a folder of answer files. Every problem is set and solved afresh, from the name alone."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from svm_core import BadData, SVMError
from svm_core.files.writing.table import csv_file, inert
from svm_ui.drawing.notation import notation_named
from svm_ui.exercises.task import Task
from svm_ui.homework import answers
from svm_ui.homework.answers import Answer, AnswerFile, attempt_of
from svm_ui.homework.documents import MAX_BYTES, one_line
from svm_ui.homework.problem import Problem, letter_of, same_student

OTHER_NUMBERS = (
    "These are not this student's numbers. The student's name inside the file was changed, or "
    "the file comes from a release of SVM Lab that sets other numbers."
)


@dataclass(frozen=True)
class Script:
    """One student's file, marked."""

    file: str
    content: AnswerFile
    faults: list[str | None]  # for each part; None if it is right

    @property
    def total(self) -> int:
        return self.faults.count(None)


@dataclass
class Marks:
    problem: Problem
    students: list[list[Script]] = field(default_factory=list)  # each one's files, newest first
    unread: list[tuple[str, str]] = field(default_factory=list)  # a file, and why

    def to_csv(self) -> bytes:
        say = notation_named(self.problem.notation).text
        titles = [*map(say, self.problem.titles)]
        rows: list[list[object]] = [["name", "total", "out of", *titles, "file", "notes"]]
        for counted, *others in self.students:
            notes = [duplicate_note(counted, other) for other in others]
            parts: dict[str, list[str]] = defaultdict(list)  # so that each note is said once
            for title, fault in zip(titles, counted.faults, strict=True):
                if fault:
                    parts[say(fault)].append(letter_of(title))
            notes += [f"{', '.join(letters)} {fault}" for fault, letters in parts.items()]
            points = [int(fault is None) for fault in counted.faults]
            name, file = inert(one_line(counted.content.name)), inert(counted.file)
            rows.append([name, counted.total, len(titles), *points, file, " ".join(notes)])
        return csv_file(rows)


def duplicate_note(counted: Script, other: Script) -> str:
    if other.content.answers == counted.content.answers:
        return f"The file {other.file} has the same name and the same answers."
    return (
        f"The file {other.file} has the same name and other answers, which would score "
        f"{other.total}. It is no newer, so it does not count."
    )


def mark(problem: Problem, folder: Path, leave_out: Path | None = None) -> Marks:
    marks, by_student = Marks(problem), defaultdict(list)
    for path in _files(folder, leave_out):
        shown = one_line(path.relative_to(folder).as_posix())
        try:
            with path.open("rb") as file:
                content = answers.from_file(file.read(MAX_BYTES + 1))
            if content.problem != problem.id:
                raise BadData("It answers another problem, or another version of this one.")
            script = Script(shown, content, faults_in(problem, content))
            by_student[same_student(content.name)].append((path.stat().st_mtime, script))
        except SVMError as error:
            marks.unread.append((shown, one_line(str(error))))
        except OSError as error:
            marks.unread.append((shown, f"It cannot be read: {error.strerror}."))
    for _, dated in sorted(by_student.items()):
        marks.students.append([script for _, script in sorted(dated, key=lambda each: -each[0])])
    return marks


def _files(folder: Path, leave_out: Path | None) -> Iterator[Path]:
    """In subfolders too, as a course's website packs them, but none that the system hides."""
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in parts)
        if path.is_file() and not is_hidden and not (leave_out and path.samefile(leave_out)):
            yield path


def faults_in(problem: Problem, content: AnswerFile) -> list[str | None]:
    answered = {key.partition(" ")[0] for key in content.answers}
    return [
        _fault(task, content.answers[key])
        if key in content.answers
        else (OTHER_NUMBERS if key.partition(" ")[0] in answered else "No answer.")
        for key, task in problem.tasks(content.name).items()
    ]


def _fault(task: Task, answer: Answer) -> str | None:
    try:
        attempt = attempt_of(task, answer)
    except BadData as error:
        return str(error)
    if attempt.digest == task.start.digest and not "".join(answer.typed).strip():
        return "No answer."
    return task.check(attempt)
