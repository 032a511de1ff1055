# "source TAB target TAB forward links TAB reverse links" (eflomal) to the input of Moses's symal,
# which wants, for each word of either side, the position (from 1) of its partner, or 0.
BEGIN { FS = "\t" }

function print_side(sentence, links, own,    words, size, count, link, ends, partner, i) {
    size = split(sentence, words, " ")
    count = split(links, link, " ")
    for (i = 1; i <= count; i++) {
        split(link[i], ends, "-")
        partner[ends[own] + 1] = ends[3 - own] + 1
    }
    # symal skips the words themselves, and overruns its buffer on a long one.
    printf "%d", size
    for (i = 1; i <= size; i++) printf " w"
    printf " #"
    for (i = 1; i <= size; i++) printf " %d", partner[i]
    print ""
}

{
    # Nor does it check that a sentence fits its arrays: leave one that does not unaligned.
    if (split($1, words, " ") >= 400 || split($2, words, " ") >= 400) $0 = "w\tw\t\t"
    print 1
    print_side($2, $3, 2)
    print_side($1, $4, 1)
}
