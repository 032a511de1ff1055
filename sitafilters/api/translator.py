"""Whole translations: the filters, Moses and the check."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, Self, overload

from sitafilters.api.findings import Finding
from sitafilters.api.pipeline import AnyPath, Pipeline, in_batches
from sitafilters.text.detokenize import detokenize


class Translated(NamedTuple):
    text: str
    findings: tuple[Finding, ...]  # what the check still finds
    failure: str  # Why Moses gave nothing for some sentence, which is then left as it was. Otherwise empty.

    def __str__(self) -> str:
        return self.text


class Translator:
    """Keeps one Moses alive until it is closed. The other keywords are `Pipeline`'s."""

    def __init__(
        self,
        moses_ini: AnyPath,
        *,
        moses_options: Sequence[str] = (),
        threads: int = 1,
        quick_seconds: float = 0,
        **options: Any,
    ) -> None:
        from sitafilters.decoding.decoder import Decoder

        self.pipeline = Pipeline(moses_ini=moses_ini, **options)
        assert self.pipeline.moses_ini
        folder = system.folder if (system := self.pipeline.annotator.system) else None
        self.language = system.language if system else options.get("language")
        self._decoder = Decoder(self.pipeline.moses_ini, folder, moses_options, threads, quick_seconds)

    @overload
    def translate(self, text: str) -> Translated: ...  # type: ignore[overload-overlap]
    @overload
    def translate(self, text: Iterable[str]) -> Iterator[Translated]: ...
    def translate(self, text: str | Iterable[str]) -> Translated | Iterator[Translated]:
        """One text of any number of lines, or each of many."""
        return in_batches(text, self._translate)

    def close(self) -> None:
        self._decoder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _translate(self, texts: list[str]) -> Iterator[Translated]:
        from sitafilters.decoding.faithful import FaithfulDecoder
        from sitafilters.documents.layout import Layout

        pipeline = self.pipeline
        layouts = [Layout(text, self.language) for text in texts]
        sentences = pipeline.sentences([each for layout in layouts for each in layout.sentences])
        decoder = FaithfulDecoder(self._decoder, pipeline.annotator, pipeline.checker)
        results = iter(decoder.decode(sentences))
        for text, layout in zip(texts, layouts, strict=True):
            own = list(islice(results, len(layout.sentences)))
            translation = layout.fill(detokenize(each.tokens) for each in own)
            findings = pipeline.check(text, translation) if any(each.faults for each in own) else ()
            yield Translated(
                translation, tuple(findings), next((str(each.failure) for each in own if each.failure), "")
            )
