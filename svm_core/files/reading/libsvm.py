"""LIBSVM and SVMlight rows: a label, then index:value for each feature that is not 0."""

import io

from sklearn.datasets import load_svmlight_file

from svm_core.files.reading.limits import LINES_PER_ROW, check_size, parsing
from svm_core.files.reading.table import FEATURE, Column, File, Table


def open_libsvm(text: str) -> File:
    check_size(text.count("\n") // LINES_PER_ROW, 1)
    with parsing("LIBSVM file"):
        X, labels = load_svmlight_file(io.BytesIO(text.encode()), zero_based=True)
    first = int(X.indices.size > 0 and X.indices.min() > 0)  # most files count from 1
    check_size(X.shape[0], X.shape[1] + 1 - first)
    label = Column("label", labels, made_name="label")
    features = [
        Column(f"feature {k + 1}", each, made_name=f"{FEATURE}{k + first}")
        for k, each in enumerate(X.T.toarray(order="C")[first:])
    ]
    table = Table([label, *features], label, features, omits_zeros=True)
    return File(lambda *_: table)
