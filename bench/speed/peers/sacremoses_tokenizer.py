"""sacremoses as a filter. Usage: sacremoses_tokenizer.py LANGUAGE < text"""

import sys

from sacremoses import MosesTokenizer

tokenizer = MosesTokenizer(sys.argv[1])
for line in sys.stdin:
    print(tokenizer.tokenize(line, return_str=True))
