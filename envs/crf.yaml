channels: [conda-forge]
dependencies:
  - python=3.12.12
  - numpy=2.4.6
  - python-crfsuite=0.9.12
  - scikit-learn=1.9.1
  - sklearn-crfsuite=0.5.0
