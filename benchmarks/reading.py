"""`read_points`, told nothing, beside each format's usual reader, told all that it needs."""

import gzip
import io
import tracemalloc
from functools import partial

import numpy as np
import openpyxl
import pandas as pd
import pyarrow
from scipy.io import arff, loadmat, savemat
from sklearn.datasets import dump_svmlight_file, load_svmlight_file

from benchmarks.report import heading, median_ms, row, times
from svm_core import read_points

ROWS = 200_000


def frame(rows, columns=10, digits=5):
    X = np.random.default_rng(0).normal(0, 10, (rows, columns - 1)).round(digits)
    table = pd.DataFrame(X, columns=[f"f{k}" for k in range(columns - 1)])
    return pd.concat([table, pd.Series(np.where(X[:, 0] > 0, "yes", "no"), name="kind")], axis=1)


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def text_files():
    table = frame(ROWS)

    def case(name, table, change=lambda text: text, reading=None, **options):
        content = change(table.to_csv(index=False, **options).encode())
        return name, content, partial(pd.read_csv, **(options if reading is None else reading))

    yield case("CSV, 100 × 3", frame(100, 3))
    yield case("CSV, 10,000 × 3", frame(10_000, 3))
    yield case("CSV, 200,000 × 10", table)
    yield case("… semicolons and decimal commas", table, sep=";", decimal=",")
    yield case("… spaces", table, sep=" ", reading={"sep": r"\s+"})
    yield case(
        "… all quoted, Windows line ends",
        frame(ROWS, digits=4),
        quoting=1,
        lineterminator="\r\n",
        reading={},
    )
    holes = table.mask(np.random.default_rng(1).random(table.shape) < 0.01)
    yield case("… 1% missing", holes, na_rep="NA", reading={})
    commented = lambda text: b"# made up\n" + text + b"# end\n"  # noqa: E731
    yield case("… comments", table, commented, {"comment": "#"})
    yield case(
        "… a title and a footnote",
        table,
        lambda text: b"Title\n\n" + text + b"Note\n",
        {"skiprows": 2, "na_values": "Note"},
    )
    yield case(
        "… a name in each row", table.iloc[:, 1:].assign(name=[f"p{n}" for n in range(ROWS)])
    )
    yield case("… gzip", table, partial(gzip.compress, compresslevel=1), {"compression": "gzip"})
    grouped = table.assign(f1=(table.f1 * 1000).map("{:,.2f}".format))
    yield case("… a column with grouped thousands", grouped, reading={"thousands": ","})
    wide = pd.DataFrame(np.random.default_rng(0).integers(2, size=(4000, 1899))).add_prefix("w")
    yield case("CSV, 4,000 × 1,900", wide.assign(label=np.arange(4000) % 2))


def other_files():
    table = frame(10_000)
    yield "Workbook, 10,000 × 10", saved(partial(table.to_excel, index=False)), pd.read_excel
    book = openpyxl.Workbook()
    for cells in frame(100, 3).values.tolist():
        book.active.append(cells)
    for _ in range(99):
        book.create_sheet().cell(1_048_576, 1, "note")
    yield (
        "Workbook, 100 × 3, and 99 sheets with a note in the last row",
        saved(book.save),
        pd.read_excel,
    )

    table = frame(ROWS)
    head = "".join(f"@attribute {name} numeric\n" for name in table.columns[:-1])
    head = f"@relation r\n{head}@attribute kind {{yes,no}}\n@data\n"
    content = (head + table.to_csv(index=False, header=False)).encode()
    yield "ARFF, 200,000 × 10", content, lambda file: arff.loadarff(io.TextIOWrapper(file))
    X, y = table.values[:100_000, :-1].astype(float), np.arange(100_000) % 2
    yield (
        "LIBSVM, 100,000 × 10",
        saved(partial(dump_svmlight_file, X.round(1), y)),
        load_svmlight_file,
    )
    arrays = {"X": np.random.default_rng(0).random((4000, 1899)) < 0.05, "y": y[:4000]}
    yield (
        "MATLAB, 4,000 × 1,900",
        saved(partial(savemat, mdict=arrays, do_compression=True)),
        loadmat,
    )


def peak_megabytes(function):
    """What Python and numpy allocate, plus what pyarrow does."""
    before = pyarrow.default_memory_pool()
    pool = pyarrow.proxy_memory_pool(before)
    pyarrow.set_memory_pool(pool)
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1] + pool.max_memory()
    tracemalloc.stop()
    pyarrow.set_memory_pool(before)
    return round(peak / 1e6)


def main():
    heading(
        "Reading all the features, in ms",
        "File",
        "MB",
        "Ours",
        "Peer",
        "Ours ÷ peer",
        "Our peak MB",
    )
    for files in (text_files, other_files):
        for name, content, peer in files():
            read = partial(read_points, content, features="all")
            read()
            ours = median_ms(read)
            theirs = median_ms(lambda: peer(io.BytesIO(content)))  # noqa: B023
            row(name, len(content) / 1e6, ours, theirs, times(ours / theirs), peak_megabytes(read))


if __name__ == "__main__":
    main()
