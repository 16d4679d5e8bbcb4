"""A label, a feature or a header is taken unasked only where no other reading is plausible."""

import itertools

import numpy as np
import pandas as pd
import pytest

from svm_core import BadData
from tests.core.reading.files import SIX, assert_refused, assert_six, read, six

OTHER = {
    "sex": "mffmmf",
    "flag": [0, 0, 1, 1, 0, 1],
    "code": [90211, 4711, 80815, 1234, 55555, 31415],
    "gap": [1, 2, 4, 5, 8, 9],
    "region": ["NA", "EU"] * 3,
    "seven": [7] * 6,
}


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("Sex,a,b,label", "{sex},{x},{y},{t}"),
        ("a,Target,b,sex", "{x},{t},{y},{sex}"),
        ("class,a,sex,b", "{t},{x},{sex},{y}"),
        ("x1,x2,sex,y", "{x},{y},{sex},{t}"),
        ("", "{tree},{x},{y}"),
        ("", "{x},{t},{y}"),
        ("", "{n},{x},{y},{t}"),
        ("", "{seven},{x},{seven},{y},{t}"),
        ("PatientID,a,b,kind", "{code},{x},{y},{tree}"),
        ("a,b,kind,user_id", "{x},{y},{tree},{code}"),
        ("Unnamed: 0,a,b,kind", "{gap},{x},{y},{tree}"),
        ("Nr.,a,b,kind", "{gap},{x},{y},{tree}"),
        ('"a" "b" "kind"', '"{code}" {x} {y} "{tree}"'),
        ("Student,a,b,kind", "{code},{x},{y},{tree}"),
        ("when,a,b,kind", "2015-02-04 17:5{n}:00,{x},{y},{tree}"),
        ("a,b,kind,when", "{x},{y},{tree},2015-02-04 17:5{n}"),
        ("pressure,a,b,kind", "12{n}/80,{x},{y},{tree}"),
        ("bin,a,b,kind", '"({n}, 9]",{x},{y},{tree}'),
        ("name,a,b,kind", "p{n},{x},{y},{tree}"),
        ("0,1,label", "{x},{y},{t}"),
        ("0,1,2", "{x},{y},{t}"),
        (",0,1,0", "{n},{x},{y},{t}"),
        ("Land,1990,2000,Region", "p{n},{x},{y},{tree}"),
        ("400.5,401.5,class", "{x},{y},{tree}"),
    ],
)
def test_one_plausible_reading_is_taken(head, row):
    assert assert_six(six(row, head, **OTHER)).left_out == {}


@pytest.mark.parametrize(
    ("head", "row", "question"),
    [
        ("Bought,a,b,Sex", "{t},{x},{y},{sex}", "label: 'Bought', 'Sex'"),
        ("a,b,smoker,sick", "{x},{y},{flag},{t}", "label: 'smoker', 'sick'"),
        ("survived,class,a,b", "{t},{sex},{x},{y}", "label: 'survived', 'class'"),
        ("Class,a,b,Survived", "{sex},{x},{y},{t}", "label: 'Class', 'Survived'"),
        ("SEQN,a,label", "1{code}0,{x},{t}", "'SEQN' could be a feature"),
        ("Roll No,a,label", "{code},{x},{t}", "'Roll No' could be a feature"),
        ("a,pay,bought", "{x},${n}00,{t}", "'pay' holds '.100'"),
        ("a,b,region", "{x},{y},{region}", "one class.*NA, null or nothing counts as missing"),
        ("0,1,0", "2{n},{code},{flag}", "could be a header"),
        ("", "{x},{y},1", "only one class"),
        ("a,b,group,sick", "{x},{y},{sex},{t}", "label: 'group', 'sick'"),
        ("sex,a,b,target", "{sex},{x},{y},{x}1", "label: 'sex', 'target'"),
        ("", "{t},{x},{flag}", "label: 'column 1', 'column 3'"),
        ("a,b,c", "{x},{y},{code}", "No column looks like a label"),
        ("name,a,b", "p{n},{x},{y}", "No column looks like a label"),
        ("id,a,label", "{code},{x},{t}", "Not counted, as row numbers.*'id'"),
        ("", "{gap},{x},{y},{t}", "which columns are x and y"),
        ("0,0,1", "{t},{x},{y}", "could be a header"),
        ("10,20,kind", "{x},{y},{tree}", "could be a header"),
    ],
)
def test_two_plausible_readings_get_a_question(head, row, question):
    assert_refused(six(row, head, **OTHER), question)


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("", "{code},{x},{y},{t}"),
        ("", "{gap},{x},{y},{t}"),
        ("Sample code number,a,b,label", "{code},{x},{y},{t}"),
        ("a,b,visit,label", "{x},{y},{n},{t}"),
    ],
)
def test_all_features_never_takes_a_possible_id_unasked(head, row):
    assert_refused(six(row, head, **OTHER), "or only the rows' numbers", features="all")


def test_a_name_alone_does_not_make_a_feature_an_id():
    assert assert_six(six("{x},{y},{t}", "index,row,label")).axes == ("index", "row")
    assert read("row,col,label\n1,1,a\n1,2,b\n2,1,b\n2,2,a\n").axes == ("row", "col")


def test_the_answers_settle_it_and_the_traceback_names_the_argument():
    text = six("{x},{y},{t}", "10,20,1")
    assert len(read(text, header=False).t) == 7
    assert assert_six(text, header=True).axes == ("10", "20")
    with pytest.raises(BadData) as asked:
        read(six("{sex},{x},{y},{t}", **OTHER))
    assert asked.value.__notes__ == ["Answer with label=."]
    assert_six(six("{sex},{x},{y},{t}", **OTHER), positive=1)


@pytest.mark.parametrize("separator", [",", " ", "\t"])
@pytest.mark.parametrize("labels", [(1, -1), (1, 0), ("a", "b"), ("+", "-")])
def test_a_textbooks_points_need_no_question(separator, labels):
    corners = list(itertools.product((1, -1), repeat=2))
    for points, classes in [
        (corners, [0, 1, 1, 0]),
        ([(1, 1), (2, 0), (2, 3)], [1, 1, 0]),
        ([(0, 0), (1, 2)], [0, 1]),
        ([(3, 4), (2, 2), (4, 4), (1, 4), (2, 1), (4, 3), (4, 1)], [0, 0, 0, 0, 1, 1, 1]),
    ]:
        rows = [(*point, labels[k]) for point, k in zip(points, classes, strict=True)]
        found = read("\n".join(separator.join(map(str, row)) for row in rows))
        assert found.X.tolist() == [list(point) for point in points]
        assert found.t.tolist() == [1 - 2 * k for k in classes]


@pytest.mark.parametrize(
    "text",
    [
        "1,3,2,4,0,5\n2,4,1,5,3,6\n1,-1,1,-1,1,-1\n",
        "label,a,b,a,b\nx,1.5,2,3,4\ny,2,3.5,1,0\n",
        "x1 0 0 1 1\nx2 0 1 0 1\ny 0 1 1 0\n",
    ],
)
def test_a_transposed_table_is_named(text):
    assert_refused(text, "transposed")


@pytest.mark.parametrize("seed", range(60))
def test_shuffled_columns_are_read_rightly_or_asked_about(seed):
    random = np.random.default_rng(seed)
    count = int(random.choice([8, 30, 300]))
    t = random.permutation(np.arange(count) % 2)
    labels = random.choice([["yes", "no"], ["1", "0"], ["4", "2"]])
    columns = {"p": random.normal(size=count).round(3), "q": random.normal(50, 9, count).round(1)}
    columns["sick"] = labels[t]
    extras = {
        "ref": random.permutation(9000)[:count] + 1000,
        "sex": np.array(["m", "f"])[random.permutation(t)],
        "flag": random.permutation(t),
        "site": np.full(count, 3),
        "who": [f"p{n}" for n in range(count)],
    }
    chosen = {name: values for name, values in extras.items() if random.random() < 0.3}
    table = pd.DataFrame(columns | chosen)
    table = table[random.permutation(table.columns)]
    text = table.to_csv(index=seed % 3 == 0, header=seed % 2 == 0, sep=",;\t"[seed % 5 % 3])
    try:
        points = read(text)
    except BadData as error:
        assert "Say which" in str(error)
        assert {"ref", "sex", "flag"} & set(chosen)
        return
    assert points.X.tolist() == table[[c for c in table if c in "pq"]].values.tolist()
    assert points.t.tolist() == (1 - 2 * t).tolist()


@pytest.mark.parametrize("head", ["", "a,b,kind\n"])
@pytest.mark.parametrize(
    "row", ["NA,NA,elm", ",,elm", "?,1,elm", "n.d.,n.d.,elm", "3.5", "#7,1,2,elm"]
)
def test_a_damaged_first_row_is_counted_and_is_no_header(head, row):
    points = assert_six(f"{head}{row}\n" + six("{x},{y},{tree}"))
    assert (sum(points.left_out.values()), points.axes[0]) == (1, "a" if head else "column 1")


def test_a_class_may_share_its_name_with_a_header():
    points = read(six("{x},{y},{k}", "a,b,spam", k=["spam", "ham"] * 3))
    assert (points.axes, points.left_out) == (("a", "b"), {})
    rare = ["target", *["other"] * 5]
    assert read(six("{x},{y},{k}", "a,b,kind", k=rare)).X.tolist() == SIX
    assert_refused(six("{x},{y},{k}", k=rare), "could be a header")


def test_all_features_does_not_pass_over_amounts_of_money():
    assert_refused(six("{x},{y},${n}00,{t}", "a,b,pay,label"), "'pay' holds", features="all")


def test_a_mistyped_first_point_is_no_header():
    points = read("about 1,2,elm\n" + six("{x},{y},{tree}"))
    assert (points.X.tolist(), points.left_out) == (SIX, {"column 1 is not a number": 1})
