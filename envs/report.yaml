channels: [conda-forge]
dependencies:
  - python=3.12.12
  - jinja2=3.1.6
  - matplotlib-base=3.11.2
  - numpy=2.4.6
  - openpyxl=3.1.5
  - pandas=3.0.6
  - pyarrow=25.0.0
  - pydantic=2.14.1
  - pyyaml=6.0.3
  - regex=2026.9.29
  - scipy=1.17.1
