"""Which words name a post, as `sita-train designations` learned."""

from pathlib import Path

from sitafilters.formats.model_folder import ModelFolder

KIND = "designations"
WORDS = "words.json"

# Word classes. A head word makes a designation of a span that it ends; a sure one needs no span.
HEAD, SURE = "H", "S"


def designation_classes(path: Path) -> dict[str, str]:
    words = ModelFolder(path, KIND).read_json(WORDS)
    return dict.fromkeys(words["heads"], HEAD) | dict.fromkeys(words["sure"], SURE)
