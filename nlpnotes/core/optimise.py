"""Minimise a convex function by L-BFGS, with an optional L1 penalty (the OWL-QN variant)."""

import warnings
from collections import deque
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from nlpnotes.core.arrays import Floats
from nlpnotes.core.bars import progress
from nlpnotes.core.messages import say

Objective: TypeAlias = Callable[[Floats], tuple[float, Floats]]
History: TypeAlias = deque[tuple[Floats, Floats, float]]

MAX_STEPS = 2000
MEMORY = 5  # the number of recent steps from which curvature is estimated
HALVINGS = 50  # a step shorter than this is lost in rounding


def minimise(
    objective: Objective, start: Floats, l1: Floats | None = None, tolerance: float = 1e-5
) -> Floats:
    """The point that minimises `objective` (which gives a value and a gradient) + Σ l1·|point|.

    It stops when no slope exceeds `tolerance`, and warns if MAX_STEPS were not enough.

    >>> def bowl(point):
    ...     return ((point - [3, 1]) ** 2).sum() / 2, point - [3, 1]
    >>> minimise(bowl, np.zeros(2)).round(3).tolist()
    [3.0, 1.0]
    >>> minimise(bowl, np.zeros(2), l1=np.array([2.0, 2.0])).round(3).tolist()
    [1.0, 0.0]
    """

    def evaluate(point: Floats) -> tuple[float, Floats]:
        value, gradient = objective(point)
        return value if l1 is None else value + float(l1 @ np.abs(point)), gradient

    point = start
    value, gradient = evaluate(point)
    history: History = deque(maxlen=MEMORY)
    for _ in progress(range(MAX_STEPS), say("Optimising")):
        slope = gradient if l1 is None else _slope_with_l1(point, gradient, l1)
        if np.abs(slope).max() <= tolerance:
            return point
        direction = _direction(slope, history)
        if l1 is not None:
            direction[(point == 0) & (direction * slope >= 0)] = 0  # leave zero only downhill
        for _ in range(HALVINGS):
            trial = point + direction
            if l1 is not None:
                trial[(trial * point < 0) & (l1 > 0)] = 0  # a weight that crosses zero stops there
            step = trial - point
            trial_value, trial_gradient = evaluate(trial)
            if trial_value < value + 1e-4 * min(float(slope @ step), 0):
                break
            direction /= 2
        else:
            return point  # as low as floating point can tell
        change = trial_gradient - gradient
        if l1 is not None:
            change[step == 0] = 0  # weights held at zero say nothing about the others' curvature
        if (curvature := float(step @ change)) > 0:
            history.append((step, change, curvature))
        point, value, gradient = trial, trial_value, trial_gradient
    advice = say("no minimum within {n} steps: use a stronger penalty", n=MAX_STEPS)
    warnings.warn(str(advice), stacklevel=2)
    return point


def _direction(slope: Floats, history: History) -> Floats:
    """Newton's step, with the curvature that recent steps revealed (the two-loop recursion)."""
    direction = -slope
    if not history:
        return direction / np.linalg.norm(slope)
    shares = []
    for step, change, curvature in reversed(history):
        shares.append(step @ direction / curvature)
        direction -= shares[-1] * change
    _, change, curvature = history[-1]
    direction *= curvature / (change @ change)
    for step, change, curvature in history:
        direction += (shares.pop() - change @ direction / curvature) * step
    return direction


def _slope_with_l1(point: Floats, gradient: Floats, l1: Floats) -> Floats:
    """At zero the penalty has a corner, which cancels any gradient up to its own strength."""
    return gradient + np.where(point == 0, -gradient.clip(-l1, l1), l1 * np.sign(point))
