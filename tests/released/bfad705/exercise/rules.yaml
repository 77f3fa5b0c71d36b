# `cardmachine show rules.yaml` prints every rule in force.
extends: crazy-eights
with: [skip-queen]
