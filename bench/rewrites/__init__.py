"""Random programs, rewritten and run, as an oracle for what folds."""
