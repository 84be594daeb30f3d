//! Internal to unfactor: verdicts, folds, checks and merge analyses.
