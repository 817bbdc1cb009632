"""Reads a list of CSV texts as JSON, and prints what pandas makes of each."""

import io
import json
import sys
from typing import Any

import numpy as np
import pandas as pd

NUMBERS = ["amount", "price", "units"]
PERIODS = {"month": ("M", "%Y-%m", 12), "quarter": ("Q", "%Y-Q%q", 4), "year": ("Y", "%Y", 1)}
AGGREGATES = ["sum", "mean", "count", "max", "min"]

Figures = dict[str, list[float | None]]


def plain(*values: Any) -> list[float | None]:
    return [None if pd.isna(value) else float(value) for value in values]


def by_period(df: pd.DataFrame, period: str, aggregate: str, dates: pd.Series) -> pd.Series:
    """One value for every period from the first of `dates` to the last."""
    code = PERIODS[period][0]
    values = df.groupby(df["date"].dt.to_period(code))["amount"].agg(aggregate)
    return values.reindex(pd.period_range(dates.min(), dates.max(), freq=code)).astype(float)


def growth(df: pd.DataFrame, period: str, aggregate: str, yearly: bool, grouped: bool) -> Figures:
    _, label, in_a_year = PERIODS[period]
    figures = {}
    for region, rows in df.groupby(df["region"].fillna("null")) if grouped else [("", df)]:
        values = by_period(rows, period, aggregate, df["date"])
        bases = values.shift(in_a_year if yearly else 1)
        rates = (values / bases - 1).where(bases > 0)
        for at, value in values.items():
            if not grouped or pd.notna(value) or pd.notna(bases[at]):
                figures[at.strftime(label) + region] = plain(value, bases[at], value - bases[at], rates[at])
    return figures


def trend(df: pd.DataFrame) -> list[float | None]:
    values = by_period(df, "month", "sum", df["date"])
    whole = (values.index.start_time >= df["date"].min()) & (values.index.end_time.normalize() <= df["date"].max())
    points = values.reset_index(drop=True)[whole].dropna()
    slope = np.polyfit(points.index, points, 1)[0]
    return plain(slope, points.iloc[0], points.iloc[-1], points.max(), points.min())


def spread(values: pd.Series) -> list[float | None]:
    low, middle, high = values.quantile([0.25, 0.5, 0.75])
    reach = 1.5 * (high - low)
    outliers = ((values < low - reach) | (values > high + reach)).sum()
    return plain(outliers, values.min(), low, middle, high, values.max(), values.mean())


def expected(text: str) -> dict[str, Any]:
    df = pd.read_csv(io.StringIO(text), parse_dates=["date"])
    dated = df.dropna(subset=["date", "amount"])
    parts = df.groupby(df["region"].fillna("null"))["amount"].sum()
    return {
        "growth": {
            f"{kind} {period} {aggregate} {by}": growth(dated, period, aggregate, kind == "year_on_year", bool(by))
            for kind in ["year_on_year", "period_on_period"]
            for period in PERIODS
            for aggregate in AGGREGATES
            for by in ["", "region"]
        },
        "trend": trend(dated),
        "shares": {region: plain(value, value / parts.sum()) for region, value in parts.items()},
        "correlation": {name: plain(*row) for name, row in df[NUMBERS].corr(min_periods=3).iterrows()},
        "columns": {name: plain(len(df), df[name].isna().sum(), df[name].isna().mean(), df[name].nunique()) for name in df},
        "spreads": {name: spread(df[name]) for name in NUMBERS},
        "duplicates": plain(df.duplicated().sum(), df.duplicated().mean()),
    }


json.dump([expected(text) for text in json.load(sys.stdin)], sys.stdout)
