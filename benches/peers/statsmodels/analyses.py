"""The five analyses of the benchmark's plan, with their figures under the keys of Quintet's JSON."""

from typing import Any

import lifelines
import numpy as np
import pandas as pd
import statsmodels.api as sm
from lifelines.statistics import multivariate_logrank_test
from scipy import stats

Figures = dict[str, Any]

LEVELS = {
    "arm": ["placebo", "low", "high"],
    "sex": ["female", "male"],
    "smoker": ["no", "yes"],
}
WITH_QUARTILES = {"age", "systolic"}


def test(result: Any) -> Figures:
    return {"statistic": float(result.statistic), "p": float(result.pvalue)}


def describe(table: pd.DataFrame) -> Figures:
    names = ["age", "bmi", "systolic", "cholesterol", "sex", "smoker"]
    arms = table.groupby("arm", observed=True).indices
    variables = []
    for name in names:
        column = (table[name].cat.codes if name in LEVELS else table[name]).to_numpy()
        groups, samples = [], []
        for arm in LEVELS["arm"]:
            values = column[arms[arm]]
            values = values[values >= 0] if name in LEVELS else values[~np.isnan(values)]
            group = {"level": arm, "count": len(values), "missing": len(arms[arm]) - len(values)}
            if name in LEVELS:
                values = np.bincount(values, minlength=len(LEVELS[name]))
                group["counts"] = dict(zip(LEVELS[name], values.tolist()))
            else:
                group |= {"mean": values.mean(), "std_dev": values.std(ddof=1)}
            if name in WITH_QUARTILES:
                group["quartiles"] = np.quantile(values, [0.25, 0.5, 0.75]).tolist()
            groups.append(group)
            samples.append(values)
        if name in LEVELS:
            result = stats.chi2_contingency(samples, correction=False)
        else:
            result = stats.f_oneway(*samples)
        variables.append({"name": name, "groups": groups, "test": test(result)})
    return {"variables": variables}


def design(table: pd.DataFrame, terms: list[str], others: list[str]) -> pd.DataFrame:
    """The complete rows, with levels as indicators. This is much faster than a formula."""
    columns = {}
    for name in terms:
        if name in LEVELS:
            codes = table[name].cat.codes.to_numpy()
            for code, level in list(enumerate(LEVELS[name]))[1:]:
                columns[f"{name}[{level}]"] = np.where(codes < 0, np.nan, codes == code)
        else:
            columns[name] = table[name].to_numpy()
    columns |= {name: table[name].to_numpy() for name in others}
    return pd.DataFrame(columns, copy=False).dropna()


def regression(table: pd.DataFrame, outcome: str, terms: list[str]) -> tuple[Any, Any, list[str]]:
    rows = design(table, terms, [outcome])
    y = rows.pop(outcome).to_numpy()
    rows.insert(0, "(intercept)", 1.0)
    return y, rows.to_numpy(), list(rows.columns)


def coefficients(names: list[str], *columns: Any) -> Figures:
    keys = ["estimate", "std_error", "p", "low", "high"]
    rows = np.column_stack(columns).tolist()
    return {name: dict(zip(keys, row, strict=True)) for name, row in zip(names, rows, strict=True)}


def fitted(fit: Any, names: list[str]) -> Figures:
    terms = coefficients(names, fit.params, fit.bse, fit.pvalues, fit.conf_int())
    return {"count": int(fit.nobs), "terms": terms}


def linear(table: pd.DataFrame) -> Figures:
    y, x, names = regression(table, "systolic", ["arm", "age", "sex", "bmi", "smoker"])
    fit = sm.OLS(y, x, hasconst=True).fit(method="qr")
    return fitted(fit, names) | {"r_squared": fit.rsquared}


def logistic(table: pd.DataFrame) -> Figures:
    y, x, names = regression(table, "readmitted", ["arm", "age", "sex", "bmi", "cholesterol"])
    model = sm.Logit(y, x, hasconst=True, check_rank=False)
    # The callback replaces a pass over the rows, in every step, that looks for separation.
    fit = model.fit(method="newton", tol=1e-6, disp=False, callback=lambda _: None)
    return fitted(fit, names) | {"deviance": -2 * fit.llf, "aic": fit.aic}


def survival(table: pd.DataFrame) -> Figures:
    # Lifelines is far faster on weighted distinct rows than on all of them.
    rows = table.groupby(["arm", "days", "died"], observed=True).size().reset_index(name="rows")
    groups = []
    for arm, part in rows.groupby("arm", observed=True):
        fit = lifelines.KaplanMeierFitter().fit(part["days"], part["died"], weights=part["rows"])
        counts = fit.event_table[["at_risk", "observed"]]
        curve = pd.concat([counts, fit.survival_function_, fit.confidence_interval_], axis=1)
        curve = curve.reset_index()
        curve.columns = ["time", "at_risk", "events", "survival", "low", "high"]
        median = float(fit.median_survival_time_)
        groups.append(
            {
                "level": arm,
                "count": int(part["rows"].sum()),
                "events": int(curve["events"].sum()),
                "median": median if np.isfinite(median) else None,
                "curve": curve[curve["events"] > 0].to_dict("records"),
            }
        )
    result = multivariate_logrank_test(
        rows["days"], rows["arm"], rows["died"], weights=rows["rows"].to_numpy()
    )
    return {"groups": groups, "test": {"statistic": result.test_statistic, "p": result.p_value}}


def cox(table: pd.DataFrame) -> Figures:
    rows = design(table, ["arm", "age", "sex", "smoker", "bmi"], ["days", "died", "site"])
    # Whole Newton steps take the fewest passes. The default stopping rules miss the sixth digit.
    options = {"step_size": 1.0, "precision": 1e-11, "r_precision": 0.0}
    fit = lifelines.CoxPHFitter().fit(
        rows, "days", "died", strata=["site"], batch_mode=True, fit_options=options
    )
    columns = fit.summary[["coef", "se(coef)", "p", "coef lower 95%", "coef upper 95%"]]
    return {
        "count": len(rows),
        "terms": coefficients(list(columns.index), columns.to_numpy()),
        "test": {"statistic": fit.log_likelihood_ratio_test().test_statistic},
    }


IN_PLAN_ORDER = [describe, linear, logistic, survival, cox]
