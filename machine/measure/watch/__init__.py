"""`watch`: what each save of the rules does to their faults, their requirements and their games."""
