import json

import pytest
import torch
import transformers

from guardian_rte.models import entailment, hub
from guardian_rte.settings import DEFAULT_MODEL

TEXT = "Tarnwick council has closed the pier after engineers found rot in its legs."
PAIRS = [
    (TEXT, "Council shuts Tarnwick pier"),
    (TEXT, "Council reopens Tarnwick pier"),
    (TEXT, "Storm damages Tarnwick pier"),
    (" ".join([TEXT] * 12), "Engineers find rot in pier"),
]


def test_the_fast_path_agrees_with_transformers():
    folder = hub.model_folder(DEFAULT_MODEL)
    plain = transformers.pipeline("text-classification", str(folder), dtype=torch.float32, top_k=None)
    rows = plain([{"text": text, "text_pair": hypothesis} for text, hypothesis in PAIRS])
    expected = [next(label["score"] for label in row if label["label"] == "entailment") for row in rows]
    assert entailment.load(DEFAULT_MODEL).scores(PAIRS) == pytest.approx(expected, abs=0.1)
    assert expected[0] > 0.9 > 0.1 > expected[1]


def test_a_score_depends_on_neither_its_batch_nor_the_threads():
    model = entailment.load(DEFAULT_MODEL)
    assert model.scores(PAIRS, threads=2) == [model.scores([pair])[0] for pair in PAIRS]


def test_a_local_folder_is_known_by_its_contents_and_its_labels_by_name(tmp_path):
    scores, names = [], []
    tokenizer = transformers.AutoTokenizer.from_pretrained(hub.model_folder(DEFAULT_MODEL))
    config = transformers.BertConfig(
        vocab_size=len(tokenizer), hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8
    )
    model = transformers.BertForSequenceClassification(config)
    model.classifier.bias.data = torch.tensor([3.0, 0.0])
    for labels in (["ENTAILMENT", "not_entailment"], ["not_entailment", "entailment"]):
        folder = tmp_path / labels[0]
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        saved = json.loads((folder / "config.json").read_text())
        (folder / "config.json").write_text(json.dumps(saved | {"id2label": dict(enumerate(labels))}))
        scores += entailment.load(str(folder)).scores(PAIRS[:1])
        names.append(hub.identity(str(folder)))
    assert scores == pytest.approx([0.95, 0.05], abs=0.02)
    assert names[0] != names[1]
    assert str(tmp_path) not in names[0]
