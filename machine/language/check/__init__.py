"""Stage 3: a merged document to typed rules, or to every fault in it."""
