channels: [conda-forge]
dependencies:
  - python=3.12.12
  - msgpack-python=1.2.3
  - numpy=2.4.6
  - pooch=1.9.0
  - pyarrow=25.0.0
  - pyyaml=6.0.3
  - regex=2026.9.29
  - requests=2.34.2
  - scipy=1.17.1
  - tenacity=9.2.1
