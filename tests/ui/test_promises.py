"""What each step's words say will happen does happen, on that step's own example."""

import math
import re

import numpy as np
import pytest

from svm_core import Gaussian, Linear, NotSeparable, fit
from svm_core.theory.margin import Line
from svm_ui.course import STEPS
from svm_ui.course.real_data import PAIRS
from svm_ui.drawing import marks
from svm_ui.drawing.numbers import Number
from svm_ui.drawing.render import render
from svm_ui.state.patches import dataset_patch
from svm_ui.state.scene import Scene
from tests.ui.scenes import BOOKENDS, LESSONS, drawn, question_for, random_scene, traces_of

PROMISED = set()


def promise(view):
    """The test gets `see`, which draws this step to its end."""
    PROMISED.add(view)
    return pytest.mark.parametrize(
        "see", [lambda *args, **knobs: Seen(view, *args, **knobs)], ids=[view]
    )


class Seen:
    """The example, with these changes to its scene, and these points moved."""

    def __init__(self, view, scene=None, moved=None, **knobs):
        data = STEPS[view].example | (scene or {})
        points = np.column_stack([data["x"], data["y"]]).astype(float)
        for n, place in (moved or {}).items():
            points[n] = place
        self.scene = Scene.from_json(
            data | {"x": points[:, 0].tolist(), "y": points[:, 1].tolist()}
        )
        question = question_for(view, self.scene, "follow-up", **knobs)
        while (frame := render(STEPS[view], question)).progress is not None:
            pass
        self.picture, self.sent = frame.picture, drawn(view, self.scene, "follow-up", **knobs)
        self.solution = self.picture.machine and self.picture.machine.solution
        self.plot, self.facts = traces_of(self.sent), self.sent["facts"]
        self.formulas = "".join(self.sent["words"]["formulas"])

    def __getitem__(self, name):
        value = self.picture.numbers[name]
        return value.value if isinstance(value, Number) else value

    def charted(self, *names):
        traces = [each for each in self.picture.chart.data if each.get("name") in names]
        return np.vstack([np.column_stack([each["x"], each["y"]]) for each in traces])

    def button(self, label):
        options = [
            each for control in self.picture.controls for each in getattr(control, "options", ())
        ]
        return next(each.patch for each in options if each.label == label)


def pressed(see, label):
    patch = see().button(label)
    return see(patch.scene, picks=patch.picks, places=patch.places, **patch.values)


@pytest.mark.parametrize(
    "view", ["kernels/start", "soft_margin/start", "kernels/parabola", "kernels/lift"]
)
def test_no_line_separates_the_points_where_the_words_say_so(view):
    scene = Scene.from_json(STEPS[view].example)
    with pytest.raises(NotSeparable):
        fit(scene.X, scene.t, Linear())


@promise("margin/score")
def test_a_higher_bias_grows_the_positive_side_and_the_sliders_can_separate(see):
    def positive(seen):
        return (Line(seen["w"], seen["b"])(seen.scene.X) > 0).sum()

    assert positive(see(b=-1)) > positive(see())
    assert see()["errors"] > see(w1=1, w2=0.5, b=-0.3)["errors"] == 0


@promise("margin/perceptrons")
def test_twenty_perceptrons_give_twenty_lines(see):
    seen = see(perceptrons=20)
    ends = {x for x in seen.plot["a perceptron's line"]["x"] if x is not None}
    assert (seen["found"], len(ends)) == (20, 40)


@promise("margin/why-wide")
def test_thin_margins_fail_first_and_the_widest_lasts_longest(see):
    failed = [see(shake=shake)["failed"] for shake in (0, 0.15, 0.4, 0.75)]
    assert 0 == failed[0] < failed[1] < failed[2] < failed[3]
    seen = see(shake=0.4)
    assert seen.charted("mistakes")[:, 0].max() < 0.4
    assert seen.charted("mistakes")[:, 0].min() < 0.05  # "some almost touch a point"
    assert see(shake=0.75)["mistakes"] == 0 < see(shake=1.5)["mistakes"]


@promise("margin/distance")
def test_the_shadow_is_the_distance_at_any_scale(see):
    seen, doubled = see(), pressed(see, "Double @w and @b")
    assert (doubled["y"], doubled["r"]) == pytest.approx((2 * seen["y"], seen["r"]))
    assert seen["dot"] == pytest.approx(seen["wx"] - seen["wp"]) == seen["y"]
    assert math.hypot(*(np.ptp(seen.plot["r"][axis]) for axis in "xy")) == pytest.approx(seen["r"])
    assert see(moved={0: (-2, -2)})["distance"] < 0 < see(picks={"measured": [3]})["distance"]


@promise("margin/beat-the-solver")
def test_the_best_line_is_equally_near_both_classes(see):
    seen = see(revealed=True)
    best = seen.solution
    assert 0 < seen["least"] < seen["best"] / 2
    assert best.ty[best.t > 0].min() == best.ty[best.t < 0].min()


@promise("margin/canonical-scale")
def test_the_scale_has_a_stop_at_1_and_moves_no_line(see):
    before = see()
    after = [see(scale=stop) for stop in before.picture.controls[0].stops]
    (canonical,) = (each for each in after if each.facts["Functional margin"] == "1")
    assert canonical["geometric"] == pytest.approx(1 / canonical["norm"]) == before["geometric"]


@promise("margin/primal")
def test_the_objective_falls_with_the_square_of_the_margin(see):
    poor, best = see(), pressed(see, "Go to the best line")
    assert poor["cost"] / best["cost"] == pytest.approx((best["margin"] / poor["margin"]) ** 2)
    assert poor["cost"] > best["cost"] == pytest.approx(best["optimum"])


@promise("margin/quadratic-program")
def test_the_best_weights_are_at_the_corner_of_the_feasible_region(see):
    best = see(w1=1, w2=1)
    assert (see()["broken"], best["broken"], best["cost"]) == (0, 0, pytest.approx(best["optimum"]))
    assert see(w1=0.9, w2=1)["broken"] > 0
    region = best.charted("feasible")
    assert region[np.nanargmin(np.hypot(*region.T))] == pytest.approx((1, 1), abs=0.04)


@promise("duality/one-constraint")
def test_the_wall_pushes_only_while_it_is_touched(see):
    assert [(see(wall=c)["state"], see(wall=c)["a"]) for c in (1, -1)] == [
        ("active", 1),
        ("inactive", 0),
    ]
    assert all(see(wall=c)["a"] * see(wall=c)["gap"] == 0 for c in (-1.5, 0, 0.3, 2))


@promise("duality/multiplier")
def test_the_lowest_point_starts_forbidden_and_meets_the_answer_at_1(see):
    def lowest(seen):
        curve = seen.charted("L")
        return curve[curve[:, 1].argmin()]

    assert lowest(see())[0] < 1 < lowest(see(multiplier=2))[0]
    assert lowest(see(multiplier=1)) == pytest.approx(see().charted("the answer")[0])


@promise("duality/lower-bound")
def test_the_bound_reaches_the_minimum_and_never_passes_it(see):
    for c, best in ((1, 1), (-1, 0)):
        gaps = {a: see(wall=c, multiplier=a)["gap"] for a in (0, 0.5, 1, 2)}
        assert gaps.pop(best) == 0 < min(gaps.values())


@promise("duality/lagrangian")
def test_a_broken_constraint_turns_its_bar_red_and_its_multiplier_raises_l(see):
    def reds(seen):
        return [
            x
            for bar in seen.picture.chart.data
            for x in bar["x"]
            if bar["marker"]["color"] == marks.WRONG
        ]

    assert (reds(see()), reds(see(b=-2.5))) == ([], [3])
    assert see(b=-2.5, a3=1)["L"] > see(b=-2.5)["L"]


@promise("duality/stationarity")
def test_the_learner_can_make_both_derivatives_zero(see):
    assert see()["verdict"] == "neither holds yet"
    assert see(b=2)["L"] != see()["L"] == see()["expanded"]
    assert see(a3=1, b=2)["L"] == see(a3=1)["L"] > see(a3=1, w1=2, w2=0)["L"]
    assert see(a3=1, w1=2, w2=0)["verdict"] == "both hold"


@promise("duality/derivation")
@pytest.mark.parametrize("seed", range(25))
def test_every_row_has_one_value_and_none_shows_rounding(see, seed):
    random = np.random.default_rng(seed)
    a1, a2, b = (random.integers(31, size=3) * 0.05).round(2).tolist()
    scene = dataset_patch("three-points") if seed % 2 else None
    seen = see(scene, a1=a1, a2=a2, b=b)
    rows = [seen[name] for name in ("first", "second", "third", "fourth", "last")]
    assert rows == pytest.approx([see(scene, a1=a1, a2=a2)["last"]] * 5, abs=1e-12)
    assert "times10" not in seen.formulas


def test_eight_fifths_less_eight_fifths_is_0():
    seen = Seen("duality/derivation", dataset_patch("three-points"), a1=0.8, a2=0)
    assert '1.6-1.6=0"' in seen.formulas


@promise("duality/dual")
def test_the_sliders_reach_the_top_where_the_street_appears(see):
    top = see(a1=0.25, a2=0.75)
    assert max(see()["D"], see(a1=1, a2=1.5)["D"]) < top["D"] == pytest.approx(top["optimum"])
    assert ("street" in see().plot, "street" in top.plot) == (False, True)
    assert all({0.25, 0.75} <= set(slider.stops) for slider in top.picture.controls)


@promise("duality/three-points")
def test_the_summit_starts_clear_of_the_border_and_runs_into_it(see):
    multipliers = [see(moved={0: (-1, y)})["a"] for y in (-0.5, -1, -2, -2.9)]
    assert multipliers[0].min() > 0.15
    assert multipliers[0][0] > multipliers[1][0] > multipliers[2][0] == multipliers[3][0] == 0


@promise("duality/on-paper")
@pytest.mark.parametrize("place", [(-2, 2), (-3, 0), (-2, -2.5), (2, -3), (2, -1), (-2, -2)])
def test_the_sums_on_paper_give_the_solvers_answer(see, place):
    seen = see(moved={0: place})
    a = seen["a"][:2]
    slopes = 2 - np.array([[seen["p"], seen["q"]], [seen["q"], seen["r"]]]) @ a
    assert slopes[a > 0] == pytest.approx(0, abs=1e-9)
    assert ("border" in seen.picture.cases) == (a.min() == 0)
    assert a @ [seen["first"], seen["second"]] == pytest.approx(seen["w"])
    X = seen.scene.X
    assert (X[seen["p1"] - 1] - X[seen["m1"] - 1]).tolist() == seen["first"].tolist()
    assert seen["t"] - seen["wx"] == pytest.approx(seen["b"])
    apart = see(moved=dict(enumerate(2 * seen.scene.X)))
    assert apart["a"] == pytest.approx(seen["a"] / 4)


@promise("duality/sandwich")
def test_the_two_buttons_close_the_gap(see):
    both = see(
        places=see().button("Best line").places, picks=see().button("Best multipliers").picks
    )
    assert see()["lower"] < see()["optimum"] < see()["upper"]
    assert (both.facts["Duality gap"], both.sent["notices"][0]["title"]) == ("0", "They meet")


@promise("duality/hulls")
def test_overlapping_hulls_give_a_dual_of_2s(see):
    scene = see().scene
    seen = see(moved={n: scene.X[n] - (2.5, 1.2) for n in np.flatnonzero(scene.t > 0)})
    s, D = seen.charted("dual").T
    assert (seen["primal"], seen["dual"], D) == ("infeasible", "unbounded", pytest.approx(2 * s))
    assert see().charted("dual")[:, 1].max() == pytest.approx(see()["primal"])


@promise("support_vectors/kkt")
def test_each_wrong_answer_fails_its_own_conditions(see):
    def failing(answer):
        names = ("stationary", "primal_holds", "dual_holds", "slackness_holds")
        return [k for k, name in enumerate(names, 1) if "fails" in see(answer=answer)[name]]

    answers = ("optimum", "doubled", "shifted", "negated")
    assert [failing(answer) for answer in answers] == [[], [4], [2, 4], [1, 3]]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(100), 444, 452, 593])
def test_all_four_conditions_hold_on_any_points_that_are_solved(seed):
    picture = drawn("support_vectors/kkt", random_scene(seed))
    is_solved = not any(notice["kind"] == "dead-end" for notice in picture["notices"])
    assert list(picture["facts"].values()) == ["4 of 4"] * is_solved


@promise("support_vectors/slackness")
def test_every_support_vector_is_charted_and_the_special_case_is_in_the_corner(see):
    crowd = see(dataset_patch("moons", 1000, 0.25) | {"hard": False, "C": 10})
    dots = crowd.charted("+1", "−1")
    assert (dots[:, 1] > 0).sum() == len(crowd.solution.support)
    assert not dots.prod(axis=1).any()
    assert "xi" in crowd.formulas  # the surplus of a soft margin includes the slack
    assert [0, 0] in pressed(see, "Load a special case").charted("+1", "−1").tolist()


@promise("support_vectors/forces")
def test_the_point_nearer_the_load_pushes_harder(see):
    before = see().solution
    down = before.X[5] + 0.3 * before.margin * np.array([before.w[1], -before.w[0]])
    change = see(moved={5: down}).solution.alpha - before.alpha
    assert (before.support + 1).tolist() == [6, 15, 17]
    places = np.array(see().picture.chart.layout["xaxis"]["ticktext"], float)
    assert before.alpha[5] * places[0] == pytest.approx(see()["turning"], rel=0.01)
    assert change[14] > 0.1 > -0.1 > change[16]


@promise("support_vectors/prices")
def test_the_multiplier_is_the_rate_for_a_small_move(see):
    small, far = see(move=0.01), see(picks={"moved": [int(see().solution.ty.argmax())]})
    assert small["true_rate"] == pytest.approx(small["rate"], rel=0.01)
    assert (far["rate"], far["rise"]) == (0, 0)


@promise("support_vectors/deleting")
def test_only_deleting_a_support_vector_changes_anything(see):
    assert pressed(see, "Delete all but the support vectors")["change"] == 0
    for n in see().solution.support.tolist():
        assert see(picks={"deleted": [n]})["after"] > see()["before"]


@promise("support_vectors/bias")
def test_the_support_vectors_agree_until_there_is_noise(see):
    exact, noisy = see(), see(noise=0.1)
    assert exact.charted("+1", "−1")[:, 1] == pytest.approx([exact.solution.b] * 3)
    assert np.ptp(noisy.charted("+1", "−1")[:, 1]) > 0.01
    assert noisy["averaged"] < noisy["single"]


@promise("support_vectors/prediction")
def test_the_total_is_the_score(see):
    edge = see(places={"probe": tuple(see().scene.X[5])})
    assert (edge["y"], edge["predicted"], see()["predicted"]) == (pytest.approx(-1), "−1", "+1")
    assert see().charted("term")[:-1, 1].sum() == pytest.approx(see()["y"])


@promise("kernels/parabola")
def test_the_line_crosses_the_parabola_at_the_two_cuts(see):
    assert not see().charted("+1", "−1")[:, 1].any()
    end = see(film=3)
    x, height = end.charted("+1", "−1").T
    cuts = end.charted("the cuts")
    assert height == pytest.approx(x**2)
    assert end.solution.decision(cuts[:, :1] ** [1, 2]) == pytest.approx([0, 0], abs=1e-9)
    assert sorted(set(np.round([x for x in end.plot["boundary"]["x"] if x], 2))) == pytest.approx(
        sorted(cuts[:, 0]), abs=0.01
    )


@promise("kernels/lift")
def test_from_the_side_the_plane_parts_the_rings_and_from_above_its_cut_is_a_circle(see):
    side = see(film=2, **see().button("From the side").values)
    edge = side.charted("plane's edge")
    level = np.polynomial.Polynomial.fit(*edge.T, 1)
    assert np.abs(level(edge[:, 0]) - edge[:, 1]).max() < 1e-3
    for name, sign in (("+1", -1), ("−1", 1)):
        x, height = side.charted(name).T
        assert (sign * (height - level(x)) > 0.05).all()
    cut = see(film=3, **see().button("From above").values).charted("the boundary")
    radii = np.hypot(*(cut - (cut.min(axis=0) + cut.max(axis=0)) / 2).T)
    assert np.ptp(radii) < 0.01 * radii.mean()
    xor = see().button("Load: XOR")
    assert "boundary" not in see(film=2.5).plot
    assert "boundary" in see(xor.scene, **xor.values | {"film": 3}).plot


@promise("kernels/dot-products")
def test_the_kernel_gives_the_very_machine_that_the_features_give(see):
    features, kernel = see(form="features").solution, see(form="kernel").solution
    assert (see().solution, see().sent["badge"]) == (None, "No line separates these")
    assert (features.X.shape[1], kernel.X.shape[1]) == (3, 2)
    assert (kernel.alpha, kernel.y) == (pytest.approx(features.alpha), pytest.approx(features.y))


@promise("kernels/the-trick")
def test_the_short_way_and_the_long_way_agree(see):
    for degree in range(1, 11):
        seen = see({"degree": degree})
        assert (seen["long"], seen["six"]) == pytest.approx((seen["k"], seen["square"]))
    assert (see()["count"], see()["many"]) == (6, 5151)


@promise("kernels/bumps")
def test_far_from_every_point_only_the_bias_is_left(see):
    seen = see()
    assert seen.solution.decision([[30, 30]]) == pytest.approx(seen["b"]) != 0
    shore = seen.charted("boundary, at height 0")
    assert (
        np.isnan(see({"sigma": 0.1}).charted("boundary, at height 0")).sum() > np.isnan(shore).sum()
    )


@promise("kernels/infinite-features")
def test_a_narrower_gaussian_needs_more_degrees(see):
    def needed(seen):
        return np.argmax(seen.charted("sums")[:, 1] > 0.99 * seen["k"])

    assert 0 < needed(see()) < needed(see({"sigma": 1})) < needed(see({"sigma": 0.6}))


@promise("kernels/stiff-to-memorising")
@pytest.mark.parametrize("is_hard", [False, True])
def test_the_left_underfits_and_the_narrowest_memorises(see, is_hard):
    notes = see({"hard": is_hard}, **{"new points": True}).picture.chart.layout["annotations"]
    pattern = r"(\d+) SV, (\d+) wrong<br>new: (\d+)%"
    supporters, wrong, new = np.array(
        [re.search(pattern, each["text"]).groups() for each in notes], int
    ).T
    assert min(wrong[0], wrong[4]) > wrong[1] + 2
    assert (wrong[3], new.argmax(), supporters[3] > 0.9 * 60) == (0, 3, True)


@promise("kernels/gram-matrix")
def test_the_eigenvalues_are_those_of_the_matrix_that_is_drawn(see):
    three = see(dataset_patch("three-points") | {"kernel": "gaussian", "sigma": 1})
    assert three.facts["Least eigenvalue of K"] == "0.6253"
    assert [see({"kernel": name})["negative"] for name in ("linear", "polynomial", "gaussian")] == [
        0
    ] * 3
    neural = see({"kernel": "neural"})
    assert neural["negative"] > 0 < neural.picture.chart.data[0]["z"].min()
    (gap,) = (trace for trace in neural.picture.chart.data if trace.get("name") == "gap")
    assert str(60 - len(neural.charted("positive", "negative"))) in gap["text"][0]


@promise("soft_margin/slack")
def test_a_soft_margin_frees_the_street_from_the_outlier(see):
    hard, soft, softer = (
        see(each).solution for each in ({}, {"hard": False}, {"hard": False, "C": 0.1})
    )
    assert 2.5 * hard.margin < soft.margin < softer.margin
    assert soft.slack.argmax() == len(soft.t) - 1
    assert (soft.slack > 0).sum() < (softer.slack > 0).sum()


@promise("soft_margin/soft-dual")
def test_the_example_has_a_point_of_each_kind(see):
    kinds = {
        (seen["a"] > 0, seen["mu"] > 0, seen["xi"] > 0)
        for seen in (see(picks={"inspected": [n]}) for n in range(6))
    }
    assert kinds == {(False, True, False), (True, True, False), (True, False, True)}


@promise("soft_margin/hinge-and-box")
def test_the_chosen_points_multiplier_rises_from_0_to_c(see):
    path = np.linspace(see().scene.X[0], (-1.5, -1), 25)
    multipliers = np.array([see(moved={0: place}).solution.alpha[0] for place in path])
    assert (multipliers[0], multipliers[-1]) == (0, 1)
    assert ((multipliers > 0) & (multipliers < 1)).any()


@promise("soft_margin/logistic")
def test_a_far_point_moves_only_logistic_regression(see):
    before, after = see(), see(moved={0: (1.4, 0.4)})
    assert after["w"] == pytest.approx(before["w"])
    assert np.abs(after["rival"] - before["rival"]).max() > 0.01


@promise("soft_margin/along-c")
def test_the_margin_and_the_slack_never_grow_with_c_and_nu_is_folded_away(see):
    for name in ("margin", "total slack", "support vectors"):
        values = see().charted(name)[:, 1]
        assert values[0] > 2 * values[-1]
        assert name == "support vectors" or (np.diff(values) < 1e-6).all()
    assert (r"\nu" in see().formulas, r"\nu" in see(nu=True).formulas) == (False, True)


@promise("soft_margin/held-out")
def test_narrow_overfits_and_wide_underfits(see):
    narrow, usual, wide = (see({"sigma": sigma}) for sigma in (0.1, 1, 10))
    assert narrow["errors"] == 0 < usual["errors"] < wide["errors"]
    assert min(narrow["missed"], wide["missed"]) > 3 * usual["missed"] > 0
    assert see({"kernel": "linear"}).solution.kernel == Gaussian(1)
    assert ("area" in usual.picture.numbers, "area" in see(roc=True).picture.numbers) == (
        False,
        True,
    )


@promise("soft_margin/leave-one-out")
def test_one_point_is_wrong_only_when_it_is_left_out(see):
    seen = see()
    assert len(seen.plot["wrong when left out"]["x"]) == len(seen.solution.errors) + 1
    far = int(seen.solution.ty.argmax())
    after = see(moved={far: -seen.scene.X[far]})
    assert -seen.scene.X[far, 0] in after.plot["wrong when left out"]["x"]
    assert after["supporters"] > seen["supporters"]


@pytest.mark.slow
@promise("soft_margin/choosing")
def test_of_many_perfect_cells_the_best_has_few_support_vectors(see):
    rings = dataset_patch("rings")
    seen = see(rings)
    assert (seen.picture.chart.data[0]["z"] == 0).sum() > 5
    assert len(see(rings | seen.button("Load the best").scene).solution.support) < 10


@promise("solver/pair")
def test_the_second_step_is_clipped(see):
    first, second = see(), see(picks={"steps taken": 1})
    assert (first["wanted"] == first["taken"], second["wanted"] > second["taken"]) == (True, True)
    assert second.charted("past 0 or C")[:, 0].min() == second["taken"] == second["C"]
    X, t = second.scene.X, second.scene.t
    rows, w = [second["i"] - 1, second["j"] - 1], (second.picture.multipliers * t) @ X
    assert [second["first"], second["second"]] == pytest.approx(t[rows] - X[rows] @ w)
    assert second["wanted"] == pytest.approx((second["first"] - second["second"]) / second["curve"])


@promise("solver/smo")
@pytest.mark.parametrize("name", [None, "line", "blobs", "three-points", "xor"])
def test_smo_finishes_and_its_badge_matches_its_numbers(see, name):
    scene = name and dataset_patch(name)
    last = see(scene, picks={"steps taken": 1e9})["count"]
    for count in {0, last // 2, last - 1, last}:
        seen = see(scene, picks={"steps taken": count})
        values = set(re.findall(r"underbrace\{(.*?)\}_", seen.formulas))
        assert (seen.sent["badge"] == "Converged") == (len(values) == 1) == (count == last)
    assert len(seen.picture.controls[0].stops) < 70


def test_smo_raises_the_first_multiplier_and_then_drops_it():
    first, last = (
        Seen("solver/smo", picks={"steps taken": k}).picture.multipliers for k in (1, 99)
    )
    assert first[0] > last[0] == 0


@promise("many_classes/one-against-one")
def test_three_classes_have_two_votes_each_in_the_grey_triangle(see):
    triangle = see().plot["equal votes"]
    middle = tuple(np.nanmean(np.array([triangle["x"], triangle["y"]], float), axis=1))
    assert sorted(re.findall(r"\d", see(places={"probe": middle})["votes"])) == list("0222")
    assert "3" in see()["votes"]


@promise("many_classes/one-against-the-rest")
def test_no_line_parts_a_class_in_the_middle_from_the_rest(see):
    example = see().scene.to_json()
    added = {"x": [0, -0.3, 0.3], "y": [0.2, 0.5, 0.5], "labels": [4] * 3}
    seen = see({key: example[key] + more for key, more in added.items()}, machine="4 None")
    assert (seen.solution.flat, seen.solution.b) == (True, pytest.approx(-1))


def count(text):
    return int(text.split()[0])


@promise("real_data/all-features")
def test_all_the_pixels_do_far_better_than_two_except_for_0_and_1(see):
    errors = {
        pair: [count(see(pair=pair, pixels=pixels)["test_errors"]) for pixels in (2, 64)]
        for pair in PAIRS
    }
    assert errors.pop("0 or 1") == [1, 0]
    assert all(two > 2.5 * every for two, every in errors.values())
    assert (np.diff(see(pixels=64).charted("test error")[:, 1]) > 0).any()


@promise("real_data/weights")
def test_the_corner_has_no_weight_and_the_left_side_votes_for_8(see):
    for pair in PAIRS:
        assert see(pair=pair).picture.chart.data[0]["z"][0, 0] == 0
    w = see().picture.chart.data[0]["z"][:8, :8]
    assert (w[2:6, 2] < -0.2).all()
    seen = [see(image=n) for n in range(1, 9)]
    assert {(each["y"] > 0, each["predicted"]) for each in seen} == {(True, 3), (False, 8)}


@promise("real_data/support-vectors")
def test_the_gaussian_keeps_more_support_vectors_and_often_errs_less(see):
    gains = []
    for pair in PAIRS:
        line, curve = see(pair=pair), see(pair=pair, kind="gaussian")
        assert count(curve["supporters"]) > 2 * count(line["supporters"])
        gains.append(count(line["test_errors"]) - count(curve["test_errors"]))
        captions = next(each for each in line.picture.chart.data if each["name"] == "captions")
        assert len(captions["text"]) == count(line["test_errors"])
    assert (min(gains), sum(gain > 0 for gain in gains)) == (0, 3)


@promise("real_data/scale")
def test_standardising_evens_the_bars_and_cuts_the_mistakes(see):
    raw, scaled = see(), see(standardise=True)
    assert (count(raw["errors"]), count(scaled["errors"]), raw["two_largest"]) == (40, 11, "99.1%")
    assert np.ptp(scaled.charted("share")[:, 1]) == 0


@promise("real_data/search")
def test_a_finer_grid_changes_little(see):
    usual, finer = see(), see(costs="5, 7, 10, 15, 20")
    assert usual["best"] == "C = 10, σ = 8"
    assert abs(count(usual["least"]) - count(finer["least"])) <= 1


@promise("real_data/test")
def test_a_lower_threshold_trades_missed_cancers_for_false_alarms(see):
    usual, lower = see(), see(threshold=-1)
    assert (usual["missed"] > lower["missed"] == 0, lower["alarms"] > usual["alarms"]) == (
        True,
        True,
    )
    assert count(usual["test_errors"]) / 143 > count(usual["least"]) / 426


def test_every_step_has_its_promise_tested():
    assert set(LESSONS) - set(BOOKENDS) == PROMISED


def test_faint_marks_stand_out_from_the_paper_in_both_themes():
    def luminance(rgb):
        return np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ [
            0.2126,
            0.7152,
            0.0722,
        ]

    deleted = Seen("support_vectors/deleting", picks={"deleted": [0]}).plot["left out"]["marker"]
    spokes = Seen("support_vectors/prediction").plot["one for each term"]["line"]
    for colour in (deleted["color"], spokes["color"]):
        opacity = int(colour[7:] or "ff", 16) / 255
        for theme in ({}, marks.IN_THE_DARK):
            ink, paper = (
                np.array(list(bytes.fromhex(theme.get(each, each)[1:]))) / 255
                for each in (colour[:7], marks.PAPER)
            )
            dark, light = sorted(map(luminance, (paper, paper + opacity * (ink - paper))))
            assert (light + 0.05) / (dark + 0.05) > 3
