//! Internal to unfactor: compares the behaviour of matched code.
