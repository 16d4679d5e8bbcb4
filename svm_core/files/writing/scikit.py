"""The scale, search, fit and test that SVM Lab did, as scikit-learn code."""

import io
from collections.abc import Sequence

import numpy as np

from svm_core.kernels import Gaussian
from svm_core.theory.generalisation import FOLDS
from svm_core.theory.real_data import Task
from svm_core.theory.search import Tally

ARRAYS_FILE = "svm-data.npz"

# Each way to load is its imports from scikit-learn, and its lines.
FROM_ARRAYS = (
    list[str](),
    f"""data = np.load("{ARRAYS_FILE}")
X_train, X_test, t_train, t_test = (data[name] for name in ["X", "test_X", "t", "test_t"])""",
)
BREAST_CANCER = (
    ["datasets import load_breast_cancer", "model_selection import train_test_split"],
    """# Split. stratify keeps the two classes in proportion.
X, benign = load_breast_cancer(return_X_y=True)
t = np.where(benign, -1, 1)
X_train, X_test, t_train, t_test = train_test_split(
    X, t, test_size=0.25, random_state=0, stratify=t
)""",
)

BY_FOLDS = f"""folds = StratifiedKFold({FOLDS}, shuffle=True, random_state=0)
search = GridSearchCV(model, grid, cv=folds, refit=False).fit(X_train, t_train)"""
BY_TEST_SET = """split = PredefinedSplit([-1] * len(t_train) + [0] * len(t_test))
search = GridSearchCV(model, grid, cv=split, refit=False)
search.fit(np.vstack([X_train, X_test]), np.append(t_train, t_test))"""
TEST = """# Test.
print("Test errors:", np.sum(model.predict(X_test) != t_test), "of", len(t_test))
"""


def scikit_code(tally: Tally, loading: tuple[list[str], str]) -> str:
    """For a finished search over linear or Gaussian kernels."""
    search, (kernel, C), imports = tally.search, tally.best[0], list(loading[0])
    imports += ["pipeline import make_pipeline", "svm import SVC"]
    steps, chosen = 'SVC(kernel="linear", tol=1e-6)', f"svc__C={C:.12g}"
    grid = f'grid = {{"svc__C": {_listed(search.costs)}}}'
    if isinstance(kernel, Gaussian):
        sigmas = _listed([each.parameters["sigma"] for each in search.kernels])
        grid = f'sigmas = np.array({sigmas})\n{grid[:-1]}, "svc__gamma": 1 / (2 * sigmas**2)}}'
        steps = steps.replace("linear", "rbf")
        chosen += f", svc__gamma=1 / (2 * {kernel.sigma:.12g}**2)"

    parts = [loading[1], f"model = make_pipeline({steps})"]
    if search.standardise:
        imports.append("preprocessing import StandardScaler")
        parts[1] = (
            "# Scale. In a pipeline, the scaler learns from the training points alone.\n"
            f"model = make_pipeline(StandardScaler(), {steps})"
        )
    fitting = "# Fit."
    if tally.errors.size > 1:
        by_folds = len(search.splits) > 1
        splitter, lines = (
            ("StratifiedKFold", BY_FOLDS) if by_folds else ("PredefinedSplit", BY_TEST_SET)
        )
        imports.append(f"model_selection import GridSearchCV, {splitter}")
        parts.append(f'# Search.\n{grid}\n{lines}\nprint("The search chose", search.best_params_)')
        fitting += " These values won in SVM Lab. For other data, use search.best_params_."
    parts += [f"{fitting}\nmodel.set_params({chosen}).fit(X_train, t_train)", TEST]
    head = "\n".join(["import numpy as np", *(f"from sklearn.{each}" for each in sorted(imports))])
    return "\n\n".join([head, *parts])


def _listed(values: Sequence[float]) -> str:
    return "[" + ", ".join(f"{value:.12g}" for value in values) + "]"


def arrays_file(task: Task) -> bytes:
    """The very numbers that were used, for `FROM_ARRAYS` to load."""
    file = io.BytesIO()
    np.savez_compressed(file, X=task.X, t=task.t, test_X=task.test_X, test_t=task.test_t)
    return file.getvalue()
