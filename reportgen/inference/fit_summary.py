"""The figures of a fit that every family gives alike."""

from typing import Any

from reportgen.inference.fitted_model import FittedModel, JointTest
from reportgen.results.models import FitSummary


def fit_summary(model: FittedModel, overall: JointTest, explained: float, **own: Any) -> FitSummary:
    """`explained` is in the family's measure of variation, and `own` are its other fields."""
    fit = model.solution
    explained = 0.0 if fit.parameters == 1 and fit.constant is not None else explained
    return FitSummary(
        n=fit.rows,
        rank=fit.parameters,
        df_model=overall.df,
        df_residual=fit.df,
        df_inference=model.covariance.finite_df,
        r_squared=explained,
        adj_r_squared=1 - (1 - explained) * (fit.rows - 1) / fit.df,
        f_statistic=overall.statistic,
        f_p_value=overall.p_value,
        f_own_df=overall.own_df,
        centred=fit.constant is not None,
        exact=fit.is_exact,
        **own,
    )
