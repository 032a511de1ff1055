# Adds five scores to each pair of a phrase table of pieces: how many endings its target has, and how many
# roots and endings are unaligned on each side. Tuning then learns that a lost root costs more than a lost ending.
BEGIN { FS = " [|][|][|] "; OFS = " ||| " }

# Moses takes the logarithm of every score.
function score(count) { return " " exp(count) }

function unaligned(phrase, side,    pieces, size, i, roots, endings) {
  size = split(phrase, pieces, " ")
  for (i = 1; i <= size; i++)
    if (linked[side, i - 1] != NR) { if (pieces[i] ~ /^[+]./) endings++; else roots++ }
  return score(roots) score(endings)
}

{
  size = split($4, ends, /[ -]/)
  for (i = 1; i <= size; i++) linked[i % 2, ends[i]] = NR
  target = " " $2
  $3 = $3 score(gsub(/ [+][^ ]/, "", target)) unaligned($1, 1) unaligned($2, 0)
  print
}
