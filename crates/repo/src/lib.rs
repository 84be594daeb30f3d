//! Internal to unfactor: git and folder snapshots, history and its database.
