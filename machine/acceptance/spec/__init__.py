"""Acceptance suites: what the steps act on, and the runner behind `cardmachine spec`."""
