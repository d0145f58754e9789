channels: [conda-forge]
dependencies:
  - python=3.12.12
  - numba=0.68.0
  - numpy=2.4.6
  - pyyaml=6.0.3
  - regex=2026.9.29
  - scikit-learn=1.9.1
  - scipy=1.17.1
