# The best published score that could be read at its source, on each corpus's own test split. A
# better one may exist. `BestResult` in best_results.py explains the keys.
#
# These have published scores that cannot be set beside an audit's:
# - snips: papers test on Goo et al.'s split, whose test utterances are in this one's training split.
# - the intents of atis: papers accept any one of an utterance's several intents.
# - scierc: most papers score its nested spans, which this copy lacks.
# - hint3 and persian-atis: labels were corrected after their papers, or may have been.

atis:
  f1:
    score: 96.89
    system: Bi-model with a decoder
    source: https://github.com/sebastianruder/NLP-progress/blob/ddcbe1e/english/intent_detection_slot_filling.md

bc5cdr:
  f1:
    score: 91.9
    system: BINDER
    source: https://github.com/GREAT-NLPKE/Benchmarks-for-NLP/blob/09f6f31/README.md
    differs: was pretrained on biomedical text

crossner-ai:
  f1:
    score: 70.22
    system: XLM-RoBERTa-large with a CRF
    source: https://github.com/modelscope/AdaSeq/blob/0279567/docs/modelcards.md

crossner-literature:
  f1:
    score: 72.64
    system: XLM-RoBERTa-large with a CRF
    source: https://github.com/modelscope/AdaSeq/blob/0279567/docs/modelcards.md

crossner-music:
  f1:
    score: 80.41
    system: XLM-RoBERTa-large with a CRF
    source: https://github.com/modelscope/AdaSeq/blob/0279567/docs/modelcards.md

crossner-politics:
  f1:
    score: 76.56
    system: XLM-RoBERTa-large with a CRF
    source: https://github.com/modelscope/AdaSeq/blob/0279567/docs/modelcards.md

crossner-science:
  f1:
    score: 75.96
    system: XLM-RoBERTa-large with a CRF
    source: https://github.com/modelscope/AdaSeq/blob/0279567/docs/modelcards.md

facebook-en:
  f1:
    score: 96.23
    system: BERT
    source: https://github.com/sz128/slot_filling_and_intent_detection_of_SLU/blob/cd590d7/README.md
  accuracy:
    score: 99.34
    system: BERT
    source: https://github.com/sz128/slot_filling_and_intent_detection_of_SLU/blob/cd590d7/README.md

facebook-es:
  f1:
    score: 89.26
    system: BERT
    source: https://github.com/sz128/slot_filling_and_intent_detection_of_SLU/blob/cd590d7/README.md
  accuracy:
    score: 98.85
    system: BERT
    source: https://github.com/sz128/slot_filling_and_intent_detection_of_SLU/blob/cd590d7/README.md

facebook-th:
  f1:
    score: 92.51
    system: BERT
    source: https://github.com/sz128/slot_filling_and_intent_detection_of_SLU/blob/cd590d7/README.md
  accuracy:
    score: 97.34
    system: BERT
    source: https://github.com/sz128/slot_filling_and_intent_detection_of_SLU/blob/cd590d7/README.md

lener-br:
  f1:
    score: 86.61
    system: an LSTM-CRF
    source: https://github.com/peluz/lener-br/blob/0545411/README.md

masakhaner-hau:
  f1:
    score: 91.4
    system: AfroXLMR-large
    source: https://huggingface.co/Davlan/afro-xlmr-large
    differs: was pretrained further on African languages

masakhaner-swa:
  f1:
    score: 90.4
    system: AfroXLMR-large
    source: https://huggingface.co/Davlan/afro-xlmr-large
    differs: was pretrained further on African languages

masakhaner-yor:
  f1:
    score: 85.2
    system: AfroXLMR-large
    source: https://huggingface.co/Davlan/afro-xlmr-large
    differs: was pretrained further on African languages

mit-movie-eng:
  f1:
    score: 87.61
    system: a BiLSTM-CRF
    source: https://github.com/sz128/slot_filling_and_intent_detection_of_SLU/blob/cd590d7/README.md

mit-movie-trivia:
  f1:
    score: 73.24
    system: DeBERTa-v3-large
    source: https://github.com/asahi417/tner/blob/16a59cc/MODEL_CARD.md

ncbi-disease:
  f1:
    score: 90.9
    system: BINDER
    source: https://github.com/GREAT-NLPKE/Benchmarks-for-NLP/blob/09f6f31/README.md
    differs: was pretrained on biomedical text

resume:
  f1:
    score: 96.87
    system: StructBERT with a CRF
    source: https://github.com/modelscope/AdaSeq/blob/0279567/docs/modelcards.md

tweebank:
  f1:
    score: 74.39
    system: RoBERTa-large
    source: https://github.com/asahi417/tner/blob/16a59cc/MODEL_CARD.md

weibo:
  f1:
    score: 72.77
    system: StructBERT with a CRF
    source: https://github.com/modelscope/AdaSeq/blob/0279567/docs/modelcards.md

wnut17:
  f1:
    score: 60.45
    system: CLNER
    source: https://github.com/modelscope/AdaSeq/blob/0279567/docs/modelcards.md
    differs: learns from related texts that it retrieves
