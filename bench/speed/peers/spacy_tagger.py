"""spaCy's default NER as a filter. One epoch of training is enough to time it.

Usage: spacy_tagger.py MODEL.LANGUAGE TRAIN.conll to train; spacy_tagger.py MODEL.LANGUAGE < text to tag.
"""

import sys
from pathlib import Path

import spacy
from spacy.training import Example
from spacy.training.converters import conll_ner_to_docs


def train(model: str, corpus: str) -> None:
    pipeline = spacy.blank(Path(model).suffix[1:])
    pipeline.add_pipe("ner")
    sentences = conll_ner_to_docs(Path(corpus).read_text("utf-8"), n_sents=1, no_print=True)
    examples = [Example(pipeline.make_doc(sentence.text), sentence) for sentence in sentences]
    pipeline.initialize(lambda: examples)
    for batch in spacy.util.minibatch(examples, 32):
        pipeline.update(batch)
    pipeline.to_disk(model)


def tag(model: str) -> None:
    for sentence in spacy.load(model).pipe(map(str.strip, sys.stdin)):
        print(" ".join(f"{token.text}|{token.ent_iob_}-{token.ent_type_}" for token in sentence))


if __name__ == "__main__":
    (train if len(sys.argv) > 2 else tag)(*sys.argv[1:])
