- id: slotgauge
  name: slotgauge check
  description: Stop a commit that adds a leak, a conflict or another fault to a corpus.
  entry: slotgauge check --hook
  args: [.]
  pass_filenames: false
  always_run: true  # or a commit that only deletes files would not be checked
  language: python
  # These go to pip, which then installs no learner.
  additional_dependencies: [--no-deps, --requirement=requirements-light.txt]
