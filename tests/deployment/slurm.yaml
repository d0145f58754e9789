# Every member, since a pretrained one takes rules that the others do not.
version: 1
corpora:
  synthetic-flights:
    train: data/demo/flights.train.conll
    test: data/demo/flights.test.conll
    grammar: true
preset: standard
models: [boost, mlp, crf, bigru-crf, grammar, encoder, finetuned]
settings:
  encoder: {model: sentence-transformers/all-MiniLM-L6-v2}
  finetuned:
    model: sentence-transformers/all-MiniLM-L6-v2
    layers: 1
    least_steps: 150
    learning_rate: 0.0005
    gpus: 0
folds: 2
