# The built-in members. `MemberEntry` in registry.py explains the keys.
# `paper` lists all of a member's settings. `fast` lists those that it changes, as does `standard`.

automatic:
  English:
    for_words: FacebookAI/roberta-base
    layers: {small: 8, large: 4}
    for_sentences: sentence-transformers/all-MiniLM-L6-v2
  other languages:
    for_words: FacebookAI/xlm-roberta-base
    # A multilingual model's first layers know less of any one language.
    layers: {small: 8, large: 8}
    for_sentences: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  most_words_of_a_small_corpus: 150_000
  layers_of_a_named_model: 6

taggers:
  boost:
    class_name: slotgauge._members.taggers.boost:BoostTagger
    env: boost
    effort: 1
    needs: {base_mb: 600, mb_per_million: 4000, minutes_per_million: 30}
    committees: [paper, fast, standard]
    paper: {rounds: 1000, smoothing: 0.5, window: 101, reach: 50, min_count: 2, spelling: false}
    fast: {smoothing: 2, window: 5, reach: 12, spelling: true}

  mlp:
    class_name: slotgauge._members.taggers.mlp:MlpTagger
    env: neural
    seeded: true
    effort: 2
    needs: {base_mb: 1200, mb_per_million: 1500, minutes_per_million: 120}
    committees: [paper, fast, standard]
    paper:
      embedding: 100
      hidden: 100
      dropout: 0.5
      epochs: 50
      least_steps: 1
      batch: 512
      learning_rate: 0.001
      decay: false
      lazy_adam: false
      patience: 0
      hide_rare: 0
      hide_any: 0
      averaging: 0
      spelling: false
      window: 7
    fast:
      embedding: 48
      hidden: 200
      dropout: 0.3
      epochs: 4
      least_steps: 150
      batch: 256
      learning_rate: 0.01
      decay: true
      lazy_adam: true
      hide_rare: 0.5
      hide_any: 0.05
      spelling: true

  crf:
    class_name: slotgauge._members.taggers.crf:CrfTagger
    env: crf
    effort: 3
    needs: {base_mb: 400, mb_per_million: 2000, minutes_per_million: 180}
    committees: [paper, fast, standard]
    paper: {algorithm: lbfgs, iterations: 100, c1: 0.1, c2: 0.01, window: 7, spelling: false}
    fast: {algorithm: l2sgd, iterations: 10, c2: 0.1, spelling: true}

  bigru-crf:
    class_name: slotgauge._members.taggers.bigru_crf:BiGruCrfTagger
    env: neural
    seeded: true
    effort: 6
    needs: {base_mb: 1200, mb_per_million: 1500, minutes_per_million: 120}
    committees: [paper, fast, standard]
    paper:
      embedding: 100
      hidden: 100
      dropout: 0.5
      epochs: 50
      least_steps: 1
      batch: 64
      learning_rate: 0.001
      decay: false
      lazy_adam: false
      patience: 0
      hide_rare: 0
      hide_any: 0
      averaging: 0
      spelling: false
    fast:
      embedding: 64
      hidden: 64
      epochs: 4
      least_steps: 150
      batch: 32
      learning_rate: 0.02
      decay: true
      lazy_adam: true
      hide_rare: 0.5
      spelling: true

  grammar:
    class_name: slotgauge._members.taggers.grammar:GrammarTagger
    env: grammar
    effort: 1
    needs: {base_mb: 1000, mb_per_million: 1500, minutes_per_million: 120}
    paper: {form: weighted}

  encoder:
    class_name: slotgauge._members.taggers.encoder:EncoderTagger
    env: neural
    seeded: true
    effort: 6
    needs: {base_mb: 1200, mb_per_million: 4000, minutes_per_million: 120}
    committees: [standard]
    pretrained: true
    vectors_of: encoder
    paper:
      model: FacebookAI/roberta-base
      layers: 6
      hidden: 64
      dropout: 0.35
      epochs: 8
      least_steps: 300
      batch: 64
      learning_rate: 0.005
    standard: {model: auto, layers: auto}

  finetuned:
    class_name: slotgauge._members.taggers.finetuned:FinetunedTagger
    env: neural
    seeded: true
    effort: 100
    needs: {base_mb: 6000, mb_per_million: 1500, minutes_per_million: 3000, base_minutes: 240}
    pretrained: true
    threads: 4
    gpus: 1
    paper:
      model: auto
      layers: 48  # all of them
      epochs: 4
      least_steps: 300
      batch: 16
      learning_rate: 0.00005
      dropout: 0.1
      context: 32

classifiers:
  linear:
    class_name: slotgauge._members.intents.linear:LinearClassifier
    env: boost
    needs: &of_a_classifier {base_mb: 1000, mb_per_million: 5500, minutes_per_million: 60}
    paper: {c: 0.5}

  boost:
    class_name: slotgauge._members.intents.boost:BoostClassifier
    env: boost
    needs: *of_a_classifier
    paper: {rounds: 1000, smoothing: 2}

  grammar:
    class_name: slotgauge._members.intents.grammar:GrammarClassifier
    env: grammar
    needs: *of_a_classifier

  sbert:
    class_name: slotgauge._members.intents.sbert:SbertClassifier
    env: boost
    needs: *of_a_classifier
    pretrained: true
    vectors_of: sbert
    paper: {c: 10, linear_c: 0.5, linear_weight: 2}
