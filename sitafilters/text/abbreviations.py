"""Words whose dot is not a full stop. Model-written."""

# Each is a token of its own, also when initials or a number follow without a space.
ABBREVIATIONS = """
    රු පූ ආචා ගරු ඩො අංක
    ரூ திரு திருமதி செல்வி செல்வன் வண இல யாழ் மட்டு கலாநிதி பேரா
    Mr Mrs Ms Dr Prof Rev Hon No Rs St Ltd Pvt Co
""".split()

# The names of the Latin letters, and other parts of dotted runs. A run such as ඩබ්ලිව්.එම්. is one token.
INITIALS = """
    ඒ බී බි සී සි ඩී ඩි ඊ එෆ් එප් ජී ජි එච් අයි ජේ ජෙ කේ කෙ එල් එම් එන් ඕ පී පි කිව් ආර් එස් ටී ටි යූ යු වී වි
    ඩබ්ලිව් ඩබ්ලියු ඩබ්ලියූ ඩබ්ලිව ඩබ් එක්ස් වයි ඉසෙඩ් ඉසඩ් සෙඩ් මි මී කි පෙ ප අ පො ඇ
    எப் எவ் எஃப் எச் ஹெச் எல் எம் என் கியூ ஆர் எஸ் டபிள்யூ டபிள்யு டப்ளியூ டப்ளியு டப்ள்யூ டபில்யூ எக்ஸ்
    வை இசட் இஸட் இரா
""".split()

# More words that end no sentence. The tokenizer splits their dot off, as the trained models expect.
SHORTENED_WORDS = """
    ක්‍රි ප්‍රා ග්‍රෑ ලීට වෛ මහාචාර්ය ආචාර්ය පූජ්‍ය උදා ඡේ ඔක් සැප් නොවැ දෙසැ
    ரூபா திருமிகு கௌரவ டாக்டர் டொக்டர் அருட் அதி மேதகு உ-ம் உதா ஸ்ரீ மிஸ் ரெவ்
    Jr Sr Ven Eng Capt Col Gen Lt Maj Brig Adm Gov Sen Mt Inc Corp Dept Tel Ref Vol Sec Art vs etc
    Jan Feb Aug Sept Oct Nov Dec
""".split()
