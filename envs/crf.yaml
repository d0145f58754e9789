channels: [conda-forge]
dependencies:
  - python=3.12.12
  - numpy=2.4.6
  - python-crfsuite=0.9.12
