channels: [conda-forge]
dependencies:
  - python=3.12.12
  - huggingface_hub=1.32.0
  - numpy=2.4.6
  - pytorch-cpu=2.13.0
  - regex=2026.9.29
  - transformers=5.17.0
