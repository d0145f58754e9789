channels: [conda-forge]
dependencies:
  - python=3.12.12
  - numpy=2.4.6
  - pandas=3.0.6
  - pyarrow=25.0.0
  - python-crfsuite=0.9.12
  - pyyaml=6.0.3
  - regex=2026.9.29
  - scikit-learn=1.9.1
  - scipy=1.17.1
  - sklearn-crfsuite=0.5.0
