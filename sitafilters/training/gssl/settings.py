"""How a graph is built and labelled. The defaults are those that scored best on dev."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    nodes: str = "joined"
    projection: str = "lfda"
    dimensions: int = 32
    neighbours: int = 20
    propagator: str = "mad"
    seed: int = 1


NODE_FORMS = ("single", "joined")
PROJECTIONS = ("none", "lda", "lfda", "itml", "sdml", "lsml")
PROPAGATORS = ("harmonic", "lgc", "adsorption", "mad")
