"""The `svm-lab mark` command."""

import argparse
import sys
from itertools import count
from pathlib import Path
from urllib.parse import parse_qs

from svm_core import BadData, SVMError
from svm_ui.homework.documents import MAX_BYTES, one_line
from svm_ui.homework.marking import Marks, duplicate_note, mark
from svm_ui.homework.problem import Problem, check_answerable, from_file, from_token


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="svm-lab mark", description="Mark a folder of answer files, and write a CSV."
    )
    parser.add_argument("problem", metavar="PROBLEM", help="the problem's file, or its link")
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="the students' answer files")
    parser.add_argument(
        "-o", "--output", type=Path, help="the CSV to write; by default, a new marks.csv here"
    )
    options = parser.parse_args(arguments)
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder. If it is a zip file, unpack it first.")
    try:
        problem, own_file = _problem(options.problem)
        check_answerable(problem)
        marks = mark(problem, options.folder, own_file)
        _report(marks)
        if not marks.students:
            sys.exit(f"No file in {options.folder} answers this problem, so no CSV was written.")
        output = options.output or _new_file()
        output.write_bytes(marks.to_csv())
    except SVMError as error:
        parser.error(f"PROBLEM cannot be marked. {one_line(str(error))}")
    except OSError as error:
        parser.error(
            f"{error.filename}: {error.strerror}. Check the path, and that no program has it open."
        )
    _say(f"Students marked: {len(marks.students)}. The marks are in {output}.")


def _problem(given: str) -> tuple[Problem, Path | None]:
    if given.startswith(("http://", "https://")):
        if not (tokens := parse_qs(given.partition("?")[2]).get("problem")):
            raise BadData("This link holds no problem. Copy the whole of it, between quotes.")
        return from_token(tokens[0]), None
    with Path(given).open("rb") as file:
        return from_file(file.read(MAX_BYTES + 1)), Path(given)


def _new_file() -> Path:
    """Marks that a lecturer has since changed by hand are never written over."""
    names = (Path("marks.csv" if k == 1 else f"marks-{k}.csv") for k in count(1))
    return next(name for name in names if not name.exists())


def _report(marks: Marks) -> None:
    for file, reason in marks.unread:
        _say(f"Not marked: {file}. {reason}")
    for counted, *others in marks.students:
        for other in others:
            _say(f"Duplicate: {counted.file} counts. {duplicate_note(counted, other)}")


def _say(line: str) -> None:
    """A console may lack some letters of a student's name."""
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "replace").decode(encoding))
