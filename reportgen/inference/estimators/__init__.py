"""The kinds of standard errors. Each module here lists its own in ESTIMATORS.

All use the small-sample factors of R's sandwich package.
"""

from reportgen.inference.covariance import Estimator
from reportgen.registry import discovered

BY_NAME: dict[str, Estimator] = {
    estimator.name: estimator for found in discovered(__name__, "ESTIMATORS") for estimator in found
}
