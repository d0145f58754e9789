# Over the demo's configuration, so that every file of envs/ is used.
models: [boost, mlp, crf, bigru-crf, grammar, encoder]
settings:
  encoder: {model: sentence-transformers/all-MiniLM-L6-v2}
folds: 2
results: results/conda
