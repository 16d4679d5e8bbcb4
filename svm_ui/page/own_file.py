"""The recipe of lesson 8 on the learner's own file, with all its features."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from svm_core import BadData, Gaussian, Kernel, Linear, SVMError
from svm_core.arrays import Array
from svm_core.datasets import signs
from svm_core.files.reading.limits import MAX_BYTES
from svm_core.files.reading.points import Selection
from svm_core.files.writing.scikit import ARRAYS_FILE, FROM_ARRAYS, arrays_file, scikit_code
from svm_core.fitting import SECONDS
from svm_core.numerals import decimal
from svm_core.theory.generalisation import FOLDS, Trial
from svm_core.theory.real_data import WIDTHS, Task, split_off
from svm_core.theory.recipe import Recipe
from svm_core.theory.search import Search, Tally, as_typed_grid, typed_grid
from svm_ui.canvas.component import copyable, figure
from svm_ui.drawing.numbers import out_of
from svm_ui.drawing.search import cell_name, error_map, gaussians, width_names
from svm_ui.drawing.settings import gaussian_parameter
from svm_ui.drawing.solving import fingerprint
from svm_ui.page import words
from svm_ui.page.questions import Questions, answers_about
from svm_ui.page.table_choices import choose_points, choose_test_set, summary
from svm_ui.page.words import READING_WIDTH, say
from svm_ui.state.scene import UNEQUAL_SPREADS

MAX_ROWS, MAX_FEATURES = 6000, 2500
COSTS = [0.01, 0.1, 1, 10]
HELD_OUT = 0.25
HEAVIEST = 10  # features, on each side


def own_file() -> None:
    st.header("Your own file", anchor="your-own-file")
    say(
        "Bring a table with a row for each point, a column for each feature, and a column with "
        "each point's class. CSV, Excel, LIBSVM, ARFF and MATLAB files are read. The table may "
        f"have up to {MAX_ROWS:,} rows of your two classes and {MAX_FEATURES:,} features, in a "
        f"file of up to {MAX_BYTES // 10**6} MB. The server keeps it until you close or "
        "reload this tab."
    )
    with st.container(width=READING_WIDTH):
        try:
            if task := _split():
                standardise = _scale(task)
                if finished := _search(task, standardise):
                    _report(task, *finished)
        except SVMError as error:
            words.refuse(error)


def _kept_upload(place: DeltaGenerator, label: str) -> UploadedFile | None:
    """Streamlit empties an uploader when its page is left, so the session keeps the file."""
    state, kept = st.session_state, f"kept {label}"
    uploaded = place.file_uploader(
        label, key=label, on_change=lambda: state.update({kept: state[label]})
    )
    file: UploadedFile | None = state.get(kept)
    if file and not uploaded:
        with place.container(horizontal=True, vertical_alignment="center"):
            st.text(file.name)
            st.button("Remove", f"remove {label}", on_click=state.pop, args=(kept, None))
    return file


def _split() -> Task | None:
    st.subheader("1. Split", anchor=False)
    left, right = st.columns(2)
    file = _kept_upload(left, "Training set")
    test_file = _kept_upload(right, "Test set, if it is in a second file")
    if file is None:
        return None
    questions = Questions(answers_about("own file", {file.file_id}))
    preview, content = st.container(), file.getvalue()
    found = choose_points(content, questions, preview, many_classes=False, all_features=True)
    test_set = found and choose_test_set(content, test_file, found, questions)
    if found is None or questions.open:
        words.ask(questions.open[0])
        return None
    _check_size(found)
    st.text(summary(found, test_set, many_classes=False))
    t = signs(found.labels)
    if test_set:
        return Task(found.X, t, test_set.X, signs(test_set.labels), found.axes)
    if min((t > 0).sum(), (t < 0).sum()) < 2 * FOLDS:
        raise BadData(f"With no test set, each class needs at least {2 * FOLDS} rows. Add some.")
    task = split_off(found.X, t, HELD_OUT, found.axes)
    st.text(
        f"You gave no test file, so {len(task.test_t):,} of these rows are locked away for testing."
    )
    return task


def _check_size(found: Selection) -> None:
    rows, features = found.X.shape
    if rows > MAX_ROWS:
        raise BadData(f"This takes at most {MAX_ROWS:,} rows, not {rows:,}. Save a sample of them.")
    if features > MAX_FEATURES:
        raise BadData(
            f"This takes at most {MAX_FEATURES:,} features, not {features:,}. Save fewer."
        )


def _scale(task: Task) -> bool:
    st.subheader("2. Scale", anchor=False)
    ratio = task.spread_ratio
    advice = "That is not much, so standardising is unlikely to matter."
    if ratio > UNEQUAL_SPREADS:
        advice = "Standardise them if their units differ. Pixels and word counts seldom need it."
    say(
        f"There are {task.X.shape[1]:,} features. The widest spreads {decimal(ratio, 2)} times as "
        f"far as the narrowest. {advice}"
    )
    return st.checkbox(
        "Standardise every feature, by the training set", key="own scaling", persist_state="session"
    )


def _typed(name: str) -> list[float]:
    text = st.session_state.get(name, "").strip()
    return typed_grid(text) if text else []


def _values(name: str, label: str, usual: list[float]) -> list[float]:
    st.text_input(label, placeholder=as_typed_grid(usual), key=name, persist_state="session")
    return _typed(name)


def _choice(label: str, options: list[str]) -> int:
    return options.index(
        st.radio(label, options, horizontal=True, key=label, persist_state="session")
    )


def _gaussians(task: Task, standardise: bool) -> list[Kernel]:
    notation = words.notation()
    own, other = width_names(notation)
    usual = [Gaussian(task.typical_width(standardise) * width) for width in WIDTHS[1:-1]]
    with suppress(BadData):
        usual = gaussians(other, _typed(other)) or usual
    shown = [gaussian_parameter(notation, each) for each in usual]
    return [*(gaussians(own, _values(own, notation.text("Values of @σ"), shown)) or usual)]


@dataclass
class Work(Recipe):
    """For one choice of data and settings."""

    key: object = None
    is_wanted: bool = False


def _search(task: Task, standardise: bool) -> tuple[Tally, Trial] | None:
    st.subheader("3. Search", anchor=False)
    is_gaussian = _choice("Kernel", ["Linear", "Gaussian"]) == 1
    kernels = _gaussians(task, standardise) if is_gaussian else list[Kernel]([Linear()])
    costs = _values("costs", "Values of C", COSTS) or COSTS
    is_one_cell = len(kernels) == len(costs) == 1  # so there is nothing to search
    ways = ["Cross-validation", "The test set, which then no longer gives a fair test"]
    on_test_set = is_one_cell or _choice("Judge by", ways) == 1
    search = task.search(kernels, costs, standardise, on_test_set)

    data = fingerprint(task.X, task.t, task.test_X, task.test_t)
    key = (data, standardise, on_test_set, kernels, costs)
    work: Work = st.session_state.get("work", Work())
    if work.key != key:
        work = st.session_state["work"] = Work(key=key)
    with st.container(horizontal=True, vertical_alignment="center"):
        title = "Fit and test" if is_one_cell else "Search, fit and test"
        work.is_wanted |= st.button(title, type="primary")
        st.markdown(
            "This takes 1 fit."
            if is_one_cell
            else f"This takes {search.fits:,} fits, and then a last one."
        )
    return _finished(work, task, search) if work.is_wanted else None


def _finished(work: Work, task: Task, search: Search) -> tuple[Tally, Trial] | None:
    if work.result is None:
        place = st.empty()
        with place.container():
            bar = st.progress(0.0)
            if st.button("Stop"):
                work.is_wanted = False
                st.rerun()
            try:
                work.run(task, search, bar.progress)
            except SVMError:
                work.is_wanted = False
                place.empty()
                raise
        place.empty()
    return (search.tally(work.done), work.result) if work.result else None


def _map(tally: Tally) -> None:
    notation = words.notation()
    chart = error_map(notation, tally, None)
    chart.layout["height"] = 110 + 34 * len(tally.search.costs)
    figure("own search", chart, notation)
    if np.isnan(tally.errors).any():
        say(f"A dash marks values with no certified answer within {SECONDS:g} seconds.")
    best = "; ".join(cell_name(notation, cell) for cell in tally.best[:6])
    said = [f"The fewest errors are {out_of(tally.least, tally.search.tested)}."]
    if len(tally.best) > 1:
        said.append(f"These tie: {best}. We take the first, which has the fewest support vectors.")
    if tally.is_on_the_edge:
        said.append(
            "The best values are on the edge of the grid, so try some beyond it too. Then choose "
            "by this map, and not by the test error, so that the test stays fair."
        )
    say(" ".join(said))


def _report(task: Task, tally: Tally, result: Trial) -> None:
    notation, solution = words.notation(), result.solution
    if tally.errors.size > 1:
        _map(tally)

    st.subheader("4. Fit", anchor=False)
    say(
        f"With {cell_name(notation, tally.best[0])}, the machine has {len(solution.support):,} "
        f"support vectors. **Training errors: {out_of(len(solution.errors), len(solution.t))}.**"
    )
    if isinstance(solution.kernel, Linear):
        _heaviest(task, solution.w, tally.search.standardise)

    st.subheader("5. Test", anchor=False)
    count = len(result.test_t)
    say(
        f"**Test errors: {out_of(result.test_errors, count)}.** With a few hundred test rows or "
        "fewer, this is only a rough guide. The table counts the test rows. Its mistakes are the "
        "two counts whose true and predicted classes differ."
    )
    plus, minus = result.confusion().T
    words.table({"True class": ["+1", "−1"], "Predicted +1": plus, "Predicted −1": minus})

    st.subheader("The same in scikit-learn", anchor=False)
    say(
        "The numbers above are from SVM Lab's own solver. To repeat them, save your training "
        "and test rows as numpy arrays, and run this code beside that file."
    )
    st.download_button(
        f"Save {ARRAYS_FILE}", lambda: arrays_file(task), ARRAYS_FILE, on_click="ignore"
    )
    copyable("own file's code", scikit_code(tally, FROM_ARRAYS), "the code")


def _heaviest(task: Task, w: Array, is_scaled: bool) -> None:
    caveat = (
        "" if is_scaled else " Weights can be compared only if the features have the same unit."
    )
    say(
        f"These features have the largest weights. Position is a feature's place among your "
        f"file's features, counted from 1.{caveat}"
    )
    for place, sign, name in zip(st.columns(2), (1, -1), ("+1", "−1"), strict=True):
        order = np.argsort(-sign * w, kind="stable")[: min(HEAVIEST, int((sign * w > 0).sum()))]
        if len(order) == 0:
            continue
        with place:
            names = [words.as_code(task.features[k][:40]) for k in order]
            words.table({f"Favours {name}": names, "Position": order + 1, "Weight": w[order]})
