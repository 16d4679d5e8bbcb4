"""The problems that courses set: the library beside scikit-learn's SVC, and drags in Chromium."""

from functools import partial
from urllib.parse import quote

import numpy as np
from sklearn.datasets import load_digits
from sklearn.svm import SVC

from benchmarks.browser import drag, timed_tab
from benchmarks.library import quantiles
from benchmarks.report import heading, median_ms, row, times
from svm_core import FeatureMap, Gaussian, KernelFormula, Linear, fit
from tests.browser.driver import chromium
from tests.server import Server

BOWL, SQUARE = "x1, x2, x1^2 + x2^2", "(x·z + 1)^2"


def messages(count, words):
    """Which words each message has, as in a spam filter's data. About 4% are present."""
    random = np.random.default_rng(0)
    t = np.where(random.random(count) < 0.3, 1.0, -1.0)
    rates = (
        0.04 * random.lognormal(-0.5, 1, words) * np.exp(np.outer(t, random.normal(0, 0.2, words)))
    )
    return (random.random((count, words)) < rates) * 1.0, t


def cases():
    """A title, our fit, and SVC's fit of the same problem."""
    for size in (100, 1000):
        X, t = quantiles(size)
        lifted, costs = FeatureMap(BOWL).features(X), np.where(t > 0, 10.0, 1.0)
        square = SVC(kernel="poly", degree=2, gamma=1, coef0=1)
        weighted = SVC(gamma=2, class_weight={1: 10})
        yield (
            "Typed map",
            X,
            partial(fit, X, t, FeatureMap(BOWL), 1),
            partial(SVC(kernel="linear").fit, lifted, t),
        )
        yield (
            "Typed kernel",
            X,
            partial(fit, X, t, KernelFormula(SQUARE), 1),
            partial(square.fit, X, t),
        )
        yield (
            "Class weights, Gaussian",
            X,
            partial(fit, X, t, Gaussian(0.5), costs),
            partial(weighted.fit, X, t),
        )
    X, digit = load_digits(return_X_y=True)
    sets = [("Digits", X, np.where(digit > 4, 1.0, -1.0))]
    sets += [("Messages", *messages(*shape)) for shape in ((4000, 1900), (6000, 2500))]
    for name, X, t in sets:
        sigma = float(np.sqrt(X.var(axis=0).sum() / 2))
        linear, gaussian = SVC(kernel="linear", C=0.1), SVC(gamma=1 / (2 * sigma**2), C=10)
        yield f"{name}, linear", X, partial(fit, X, t, Linear(), 0.1), partial(linear.fit, X, t)
        yield (
            f"{name}, Gaussian",
            X,
            partial(fit, X, t, Gaussian(sigma), 10),
            partial(gaussian.fit, X, t),
        )


def library():
    heading("One cold fit, in ms", "Problem", "Points", "Features", "Ours", "SVC", "Speed-up")
    for title, X, ours, theirs in cases():
        our_time, their_time = median_ms(ours, 0.3), median_ms(theirs, 0.3)
        row(title, *X.shape, our_time, their_time, times(their_time / our_time))


DRAGS = {
    "The Gaussian kernel, for comparison": "?data=rings",
    "A typed map, with its 3-D feature space": f"?data=rings&map={quote(BOWL)}",
    "The same, on 1,000 points": f"?data=rings&n=1000&C=1&map={quote(BOWL)}",
    "A typed kernel": f"?data=rings&formula={quote('exp(-|x - z|^2/2)')}",
    "No bias, and class weights": "?data=overlap&bias=0&weight_plus=5",
    "The neural kernel, on 300 points": "?data=moons&n=300&noise=0.3&kernel=neural&C=1",
    "The worked solution, on 12 points": "?data=blobs&n=12",
}


def browser():
    heading(
        "A drag, from the input to the painted picture, in ms",
        *("Scene", "Median", "95th percentile", "Pictures a second"),
    )
    with Server() as server, chromium() as launched:
        for title, address in DRAGS.items():
            tab = timed_tab(launched, server.url).open(address)
            if "worked" in title:
                tab.tick("Worked solution")
            frames = drag(tab, 60)
            row(title, *np.percentile(frames, [50, 95]).tolist(), 1000 / float(np.mean(frames)))
            tab.context.close()


if __name__ == "__main__":
    library()
    browser()
