# Under every configuration. It lists no corpora, because Snakemake would merge them with the user's.
version: 1
models: [boost, mlp, crf, bigru-crf]
preset: paper
settings: {}
seeds: [1]
folds: 10
classifier_rounds: 300
suspects: test
results: results
