"""Print the F1 of a teacher, or of several averaged. Usage: teacher_scores.py FOLDER NAME TEACHER..."""

import sys
from pathlib import Path

from sitafilters.evaluation.entities import ALL_TYPES, score_entities
from sitafilters.formats.conll import read_conll
from sitafilters.text.scripts import LANGUAGES
from sitafilters.training.tagging.distil import Ensemble

folder, name, *teachers = sys.argv[1:]
ensemble = Ensemble(list(map(Path, teachers)), temperature=1, device="auto")
for split in ("dev", "test"):
    for language in LANGUAGES:
        gold = read_conll(Path(folder, f"{split}.{language}.conll"))
        labelled = ensemble.label(sentence.tokens for sentence in gold)
        score = score_entities((one.tags for one in gold), (one.tags for one in labelled))[ALL_TYPES]
        print(name, split, language, f"{score.f1:.1f}")
