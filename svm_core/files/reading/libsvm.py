"""LIBSVM and SVMlight rows: a label, then index:value for each feature that is not 0."""

import io

from sklearn.datasets import load_svmlight_file

from svm_core.files.reading.limits import LINES_PER_ROW, check_size, parsing
from svm_core.files.reading.table import Column, File, Table


def open_libsvm(text: str) -> File:
    check_size(text.count("\n") // LINES_PER_ROW, 1)
    with parsing("LIBSVM file"):
        X, labels = load_svmlight_file(io.BytesIO(text.encode()))
    check_size(X.shape[0], X.shape[1] + 1)
    label = Column("label", labels)
    features = [Column(f"feature {k + 1}", each) for k, each in enumerate(X.T.toarray(order="C"))]
    table = Table([label, *features], label, features)
    return File(lambda *_: table)
