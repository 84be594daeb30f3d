- id: unfactor
  name: unfactor check
  description: Finds slips in refactorings done by hand. Needs unfactor on PATH.
  entry: unfactor check --staged
  language: system
  files: \.(java|kts?|cs)$
  pass_filenames: false
