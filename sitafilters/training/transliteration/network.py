"""A BiLSTM reads the word's syllables; a small recurrent layer then picks a chunk for each sound in turn."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from sitafilters.training.transliteration.examples import OPTIONS, Inventory
from sitafilters.transliteration.search import KINDS

SYLLABLE_SIZE = 64
WRITER_SIZE = 96
DROPOUT = 0.25
NO_OPTION = -1e4


def _embedding(count: int, size: int, spread: float = 0.3) -> nn.Embedding:
    return nn.Embedding(count, size, _weight=torch.randn(count, size) * spread)


class Network(nn.Module):
    """Tensors are laid out as (position, word, ...), and all words of a batch have one length."""

    options: Tensor  # the chunk numbers that each sound can choose from

    def __init__(self, inventory: Inventory, reader_size: int) -> None:
        super().__init__()
        sounds, chunks = len(inventory.sounds), len(inventory.chunks)
        self.vowel_count = inventory.vowel_count
        self.sound = _embedding(sounds, SYLLABLE_SIZE)
        self.syllable = _embedding(sounds * self.vowel_count, SYLLABLE_SIZE, 0)
        self.kind = _embedding(len(KINDS), SYLLABLE_SIZE, 0)
        self.reader = nn.LSTM(SYLLABLE_SIZE, reader_size, 2, bidirectional=True, dropout=DROPOUT)
        self.to_sounds = nn.Linear(2 * reader_size, 2 * WRITER_SIZE, bias=False)
        self.current = _embedding(sounds, WRITER_SIZE)
        self.previous = _embedding(chunks, WRITER_SIZE)
        self.recur = nn.Linear(WRITER_SIZE, WRITER_SIZE, bias=False)
        self.to_chunks = nn.Linear(WRITER_SIZE, chunks, bias=False)

        options = torch.zeros(sounds, OPTIONS, dtype=torch.long)
        prior = torch.full((sounds, OPTIONS), NO_OPTION)
        for sound, counts in enumerate(inventory.options.values()):
            for option, (chunk, count) in enumerate(counts.items()):
                options[sound, option] = inventory.chunks.index(chunk)
                prior[sound, option] = math.log(count / sum(counts.values())) / 2
        self.register_buffer("options", options)
        self.prior = nn.Parameter(prior)

    def embed(self, onsets: Tensor, vowels: Tensor) -> Tensor:
        vectors: Tensor = self.syllable(onsets * self.vowel_count + vowels)
        return vectors.add(self.sound(onsets)).add(self.sound(vowels))

    def forward(self, sounds: Tensor, choices: Tensor, kinds: Tensor) -> Tensor:
        """The log-probability of each word's choices."""
        options = self.options[sounds]
        written = self.previous(options.gather(2, choices[..., None])[:-1, :, 0])
        inputs = self._read(sounds, kinds) + functional.pad(written, (0, 0, 0, 0, 1, 0))
        states: list[Tensor] = []
        for step in inputs.unbind():
            states.append(torch.tanh(step + self.recur(states[-1]) if states else step))
        scores = self.to_chunks(torch.stack(states)).gather(2, options) + functional.embedding(
            sounds, self.prior
        )
        return torch.log_softmax(scores, 2).gather(2, choices[..., None]).sum((0, 2))

    def _read(self, sounds: Tensor, kinds: Tensor) -> Tensor:
        syllables = self.embed(sounds[0::2], sounds[1::2]) + self.kind(kinds)
        # Half precision nearly halves the time where the processor has it, and is far slower elsewhere.
        half = self.training and sounds.is_cpu and torch.cpu._is_avx512_bf16_supported()
        with torch.autocast("cpu", enabled=half):
            read = self.reader(functional.dropout(syllables, DROPOUT / 2, self.training))[0]
            read = self.to_sounds(functional.dropout(read, DROPOUT, self.training))
        by_sound: Tensor = read.float().unflatten(2, (2, WRITER_SIZE)).transpose(1, 2).flatten(0, 1)
        return by_sound.add(self.current(sounds))
