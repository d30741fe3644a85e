import numpy as np
import pandas as pd
from helpers import close, estimates, model, simulated


def test_a_term_is_tested_for_what_it_adds_to_the_others():
    data = simulated(90)
    data["plot"] = data.g + (data.t % 2).astype(str)

    def residual_squares(column):
        design = np.column_stack([pd.get_dummies(data[column]), data.x]).astype(float)
        return np.linalg.lstsq(design, data.y)[1][0]

    tests = {test["term"]: test for test in model(data, "y ~ g + plot + x")["terms"]}
    assert (tests["g"]["df"], tests["g"]["p_value"]) == (0, None)
    gain = residual_squares("g") - residual_squares("plot")
    assert tests["plot"]["statistic"] == close(gain / 3 / (residual_squares("plot") / 83))


def test_constant_columns_without_an_intercept_give_the_mean():
    data = pd.DataFrame({"x": 1.0, "z": 2.0, "y": [1, 2, 3, 4, 6, 5.0]})
    assert estimates(model(data, "y ~ 0 + x + z")) == close([3.5, None])
