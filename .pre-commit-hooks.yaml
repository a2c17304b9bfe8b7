# pre-commit hands out file names in batches, so the hooks take none and ask git what is staged.
- id: revz
  name: revz
  description: Refuses a commit that adds forward depth to a reverse-Z renderer. Needs revz on the PATH.
  entry: tools/pre-commit-hook
  language: script
  pass_filenames: false
  always_run: true

- id: revz-from-source
  name: revz
  description: The same check, with revz built from this repository on first use.
  entry: tools/pre-commit-hook --build
  language: script
  pass_filenames: false
  always_run: true
