"""The working of a fit, as one value that every view and export draws from."""

from olsgui.explain.steps.nodes import Step, Steps
from olsgui.explain.steps.plain import step_text, steps_text
from olsgui.explain.steps.routes import Route, steps_for

__all__ = ["Route", "Step", "Steps", "step_text", "steps_for", "steps_text"]
