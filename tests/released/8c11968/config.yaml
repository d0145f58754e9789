version: 1
corpora:
  news: {train: news/train.ann, test: news/test.ann}
  bot:
    train: bot/train.yml
    test: bot/test.yml
    predictions: {mine: [bot-run1.jsonl, bot-run2.jsonl]}
  atis: false
models: [boost, crf]
intent_models: [linear]
preset: fast
settings: {boost: {rounds: 30}, crf: {iterations: 15}}
seeds: [1]
folds: 2
classifier_rounds: 10
suspects: test
results: results
