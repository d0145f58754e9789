channels: [conda-forge]
dependencies:
  - python=3.12.12
  - huggingface_hub=1.32.0
  - keras=3.15.1
  - ml_dtypes=0.5.4
  - numpy=2.4.6
  - safetensors=0.8.0
  - scipy=1.17.1
  - tensorflow=2.19.1
  - tokenizers=0.23.1
