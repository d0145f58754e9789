"""Pretrained models against `transformers`."""

import json
from functools import partial
from itertools import product

import numpy as np
import pytest
import safetensors.numpy
import torch
import transformers
from tokenizers import Tokenizer

from slotgauge import SlotgaugeError, read_corpus
from slotgauge._checks.language import is_english
from slotgauge._members.pretrained import embedding, in_ctranslate
from slotgauge._members.pretrained.bert import Bert
from slotgauge._members.pretrained.hub import find
from slotgauge._members.pretrained.in_ctranslate import QuickEncoder
from slotgauge._members.pretrained.pieces import Pieces, Window
from slotgauge._members.pretrained.weights import BertWeights
from slotgauge._members.taggers.finetuned import FinetunedTagger, best_path, surroundings
from support import said
from tiny_models import save_model, tokeniser

SENTENCES = [("show", "flights", "to", "Tromso", "please"), ("to", "Oslo")]
WORDS = [word for sentence in SENTENCES for word in sentence]
FAMILIES = {
    "bert": {},
    "distilbert": {"max_shard_size": "40KB"},
    "roberta": {"kind": "bytes"},
    "xlm-roberta": {"kind": "sentencepiece", "dtype": torch.bfloat16},
    "camembert": {"kind": "sentencepiece", "dtype": torch.float16},
}


def checkpoint_of(folder, family):
    return find(str(save_model(folder, family, **FAMILIES.get(family, {}))))


def by_transformers(folder, layers, sentences=SENTENCES):
    """Each sentence goes through alone and as one text, and pieces are assigned by character."""
    model = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32)
    cutter, vectors = Tokenizer.from_file(str(folder / "tokenizer.json")), []
    for words in sentences:
        text = " " + " ".join(words)
        encoded = cutter.encode(text)
        output = model(torch.tensor([encoded.ids]), output_hidden_states=True)
        states = output.hidden_states[layers][0].detach().numpy()[1:-1]
        owners = np.array([text.count(" ", 0, end) - 1 for _, end in encoded.offsets[1:-1]])
        vectors += [states[owners == number].mean(axis=0) for number in range(len(words))]
    return np.array(vectors)


@pytest.mark.parametrize("family", FAMILIES)
def test_both_runtimes_give_the_vectors_of_transformers(tmp_path, family):
    checkpoint = checkpoint_of(tmp_path, family)
    exact = QuickEncoder(checkpoint, 1, WORDS, precision="float32")
    batch = exact.pieces.batch([Window(words, words) for words in (range(5), range(5, 7))])
    found = embedding._word_means(exact.states(batch), batch)
    np.testing.assert_allclose(found, by_transformers(tmp_path, 1), atol=1e-4)

    weights, (ids, places) = BertWeights(checkpoint), np.unique(batch.ids, return_inverse=True)
    states = Bert(weights, 2)(weights.piece_vectors(ids)[places], batch.is_piece).numpy()
    expected = by_transformers(tmp_path, 2)
    np.testing.assert_allclose(embedding._word_means(states, batch), expected, atol=1e-4)

    in_8_bits = embedding.embed(SENTENCES, checkpoint, layers=99)
    assert np.corrcoef(in_8_bits.ravel(), expected.ravel())[0, 1] > 0.95


@pytest.mark.parametrize("family", ["bert", "xlm-roberta", "mpnet"])
def test_sentence_vectors_are_the_mean_pooling_of_transformers(tmp_path, family, monkeypatch):
    monkeypatch.setattr(in_ctranslate, "QuickEncoder", partial(QuickEncoder, precision="float32"))
    sentences = [*SENTENCES, ("to", "止", "め", "て", "Oslo")]
    found = embedding.embed_sentences(sentences, checkpoint_of(tmp_path, family))
    model = transformers.AutoModel.from_pretrained(tmp_path, dtype=torch.float32)
    cutter = Tokenizer.from_file(str(tmp_path / "tokenizer.json"))
    for row, text in zip(found, [*map(" ".join, SENTENCES), "to 止めて Oslo"], strict=True):
        mean = model(torch.tensor([cutter.encode(text).ids])).last_hidden_state[0].mean(dim=0)
        np.testing.assert_allclose(row, (mean / mean.norm()).detach(), atol=1e-3)


@pytest.mark.parametrize("family", ["mpnet", "electra"])
def test_another_family_runs_through_the_extra(tmp_path, family, monkeypatch):
    checkpoint = checkpoint_of(tmp_path, family)
    found = embedding.embed(SENTENCES, checkpoint, layers=1)
    np.testing.assert_allclose(found, by_transformers(tmp_path, 1), atol=3e-3)
    monkeypatch.setattr(embedding, "find_spec", lambda name: None)
    with pytest.raises(SlotgaugeError, match=r"install slotgauge\[encoder\]"):
        embedding.embed(SENTENCES, checkpoint, layers=1)


@pytest.mark.parametrize("kind", ["wordpiece", "bytes", "stripping", "sentencepiece"])
def test_each_word_has_the_pieces_that_it_has_in_running_text(kind):
    cutter = tokeniser(kind)
    after_a_word = cutter.encode("x " + " ".join(WORDS)).ids
    first = len(cutter.encode("x").ids) - 1
    [ids] = Pieces(WORDS, cutter, 64).batch([Window(range(7), range(7))]).ids.tolist()
    assert ids == [0, *after_a_word[first:]]


def test_a_word_that_spells_a_special_piece_is_text():
    [ids] = Pieces(["</s>"], tokeniser("bytes"), 64).batch([Window(range(1), range(1))]).ids
    assert 2 not in ids[:-1]


@pytest.mark.parametrize("context", [0, 5, 999])
def test_windows_ask_each_word_once_and_fit_the_model(context):
    words = ["to", "Tromso", "\u200b", "x" * 500, "qzqzqz"] * 40
    pieces, text = Pieces(words, tokeniser("wordpiece"), 32), range(3, 190)
    for sentence in (range(3, 4), range(10, 12), range(20, 190)):
        windows = list(pieces.windows(sentence, text, context))
        assert [word for window in windows for word in window.asked] == list(sentence)
        assert all(set(w.asked) <= set(w.seen) <= set(text) for w in windows)
        assert max(map(pieces.length, windows)) <= 32
        assert pieces.batch(windows).sizes.min() >= 1
    [short] = pieces.windows(range(11, 12), text, context)
    assert (len(short.seen) > 1) == (context > 0)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"model_type": "gpt2"}, "GPT-2 is no encoder"),
        ({"model_type": "xlnet"}, "XLNet"),
        ({"model_type": "longformer"}, "Longformer"),
        ({"model_type": "roberta", "tokenizer_class": "BertweetTokenizer"}, "BertweetTokenizer"),
        ({"model_type": "bert"}, "no model.safetensors"),
        (None, "no config.json"),
    ],
)
def test_a_model_that_cannot_work_is_refused(tmp_path, config, message):
    if config:
        (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(SlotgaugeError, match=f"could not load the encoder .*{message}"):
        find(str(tmp_path))


def test_damaged_weights_are_refused(tmp_path):
    checkpoint = checkpoint_of(tmp_path, "bert")
    (tmp_path / "model.safetensors").write_bytes(b"version https://git-lfs")
    with pytest.raises(SlotgaugeError, match="weights are damaged"):
        embedding.embed(SENTENCES, checkpoint, layers=1)


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("tweebank/dev.bio", True),
        ("ncbi-disease", True),
        ("idner/dev.txt", False),
        ("xsid-de", False),
        ("weibo", False),
    ],
)
def test_the_language_of_real_corpora(shared, file, expected):
    assert is_english(read_corpus(shared / "corpora" / file).utterances) is expected


def in_group(group, text):
    utterance = said(text)
    return type(utterance)(utterance.words, utterance.spans, group=group)


def test_a_sentence_is_surrounded_by_its_own_group_alone():
    utterances = [in_group(group, "a b") for group in ("g", "g", None, None, "h")]
    assert surroundings(utterances) == [range(4), range(4), range(4, 6), range(6, 8), range(8, 10)]
    assert surroundings(utterances[:2]) == [range(2), range(2, 4)]


def test_finetuned_learns_what_only_the_sentence_before_can_tell(tmp_path):
    dialogues = [
        in_group(f"{slot}{number}", text)
        for number, (cue, slot) in product(range(4), [("from", "origin"), ("to", "goal")])
        for text in (f"flights {cue}", f"[New York]({slot})")
    ]
    settings = {"layers": 2, "epochs": 1, "least_steps": 150, "batch": 8, "learning_rate": 0.003}
    checkpoint = checkpoint_of(tmp_path, "roberta")
    tagger = FinetunedTagger(**settings, dropout=0.1, context=8, checkpoint=checkpoint, seed=1)
    tagger.fit(dialogues, [])
    assert tagger.predict(dialogues[:4]).spans == [u.spans for u in dialogues[:4]]
    changes = tagger._network.changes.numpy()
    assert changes[1:].any()
    assert not changes[0].any()


def test_the_best_path_equals_enumeration():
    rng = np.random.default_rng(0)
    for length in (1, 2, 5):
        scores, moves = rng.normal(size=(length, 3)), rng.normal(size=(4, 3))
        totals = {
            path: scores[range(length), path].sum() + moves[(-1, *path[:-1]), path].sum()
            for path in product(range(3), repeat=length)
        }
        assert tuple(best_path(scores, moves)) == max(totals, key=totals.get)


def test_a_kernel_that_a_configuration_names_is_not_fetched(tmp_path):
    save_model(tmp_path, "electra")
    expected = embedding.embed(SENTENCES, find(str(tmp_path)), layers=1)
    config = json.loads((tmp_path / "config.json").read_text())
    config["attn_implementation"] = "someone/kernel"
    (tmp_path / "config.json").write_text(json.dumps(config))
    np.testing.assert_array_equal(embedding.embed(SENTENCES, find(str(tmp_path)), 1), expected)


def test_centring_takes_away_a_huge_dimension_and_changes_no_vector(tmp_path, monkeypatch):
    file = save_model(tmp_path, "roberta", "bytes") / "model.safetensors"
    weights = safetensors.numpy.load_file(file)
    next(w for name, w in weights.items() if name.endswith("embeddings.LayerNorm.bias"))[0] = 20
    safetensors.numpy.save_file(weights, file, {"format": "pt"})
    centred, centre = [], in_ctranslate.centre
    monkeypatch.setattr(in_ctranslate, "centre", lambda *a: (centre(*a), centred.append(a[0])))

    encoder = QuickEncoder(find(str(tmp_path)), 2, WORDS, precision="float32")
    assert abs(centred[0].layernorm_embedding.beta.numpy()[0]) < 2
    batch = encoder.pieces.batch([Window(words, words) for words in (range(5), range(5, 7))])
    found = embedding._word_means(encoder.states(batch), batch)
    np.testing.assert_allclose(found, by_transformers(tmp_path, 2), atol=1e-3)


@pytest.mark.parametrize("kind", ["bytes", "sentencepiece"])
def test_words_of_a_script_with_no_spaces_are_given_none(kind):
    cutter, words = tokeniser(kind), ["to", "止", "め", "Oslo"]
    [ids] = Pieces(words, cutter, 64).batch([Window(range(4), range(4))]).ids.tolist()
    assert ids == [0, *cutter.encode("x to止め Oslo").ids[len(cutter.encode("x").ids) - 1 :]]
    assert len(ids) < len(cutter.encode(" to 止 め Oslo").ids)
