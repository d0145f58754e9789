channels: [conda-forge]
dependencies:
  - python=3.12.12
  - keras=3.15.1
  - numpy=2.4.6
  - scipy=1.17.1
  - tensorflow=2.19.1
