channels: [conda-forge]
dependencies:
  - python=3.12.12
  - numpy=2.4.6
  - openai=2.29.0
  - pandas=3.0.6
  - pyarrow=25.0.0
  - pyyaml=6.0.3
  - regex=2026.9.29
  - scipy=1.17.1
