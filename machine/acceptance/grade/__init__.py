"""Setting an exercise, and marking a class: `spec --export` and `grade`."""
