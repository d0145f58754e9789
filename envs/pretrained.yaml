channels: [conda-forge]
dependencies:
  - python=3.12.12
  - huggingface_hub=1.32.0
  - ml_dtypes=0.5.4
  - numpy=2.4.6
  - pip=26.2.1
  - pyyaml=6.0.3
  - regex=2026.9.29
  - safetensors=0.8.0
  - tokenizers=0.23.1
  - tqdm=4.70.1
  - pip: [ctranslate2==4.9.4]
