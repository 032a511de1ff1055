from sitafilters.text.cache import BatchCache, WordCache


def test_a_word_cache_is_bounded_in_entries_and_in_text():
    for width in (5, 100, 10_000):
        cache = WordCache(len, limit=100)
        for number in range(1000):
            assert cache[f"{number:0{width}}"] == width
            assert len(cache) <= 100 and sum(map(len, cache)) <= 2000


def test_a_batch_cache_is_bounded_in_entries_and_in_text():
    for width in (5, 10_000):
        cache = BatchCache(lambda keys: [len(word) for word, _ in keys], limit=100)
        for number in range(1000):
            key = (f"{number:0{width}}", "PERSON")
            held = cache.covering([key])
            assert held[key] == width
            assert len(held) <= 100 and sum(held.values()) <= 30_000
