"""One module per command, and the pipe loop that the filters share."""

import gc

# Imports and caches make many small objects and few cycles, and the collector would keep going over them.
# This module runs first, so the saving includes a command's imports.
USUAL_GC_THRESHOLD = gc.get_threshold()
gc.set_threshold(200_000, 50, 100)
