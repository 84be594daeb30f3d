"""Real IDEs refactor a real project, which gives refactorings whose kind is known."""
