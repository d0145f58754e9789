# The corpora of Béchet and Raymond 2019. docs/configuration.md lists every key.
version: 1
corpora:
  atis: {}
  snips: {}
  snips70: {}
  m2m: {}
  media: {} # licensed: it joins the run once a copy is in data/media/
  # mine: {train: data/mine/train.conll, test: data/mine/test.conll}
models: [boost, mlp, crf, bigru-crf]
preset: paper
