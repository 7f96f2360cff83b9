# Reads a report's tables from the first file, and checks the EXPECT lines of the second.

function trim(text) {
  gsub(/^[ *]+|[ *]+$/, "", text)
  return text
}

function amount(text,    words) {
  gsub(/,/, "", text)
  return split(text, words, " ") == 1 ? text + 0 : words[1] * unit[words[2]]
}

function holds(cell, wanted,    bounds) {
  if (split(wanted, bounds, /\.\./) == 1)
    return cell == wanted
  return cell ~ /^[0-9]/ && amount(cell) >= amount(bounds[1]) && amount(cell) <= amount(bounds[2])
}

BEGIN {
  unit["ns"] = 1e-9; unit["us"] = 1e-6; unit["ms"] = 1e-3; unit["s"] = 1
  unit["B"] = 1; unit["kB"] = 1e3; unit["MB"] = 1e6; unit["GB"] = 1e9
}

# The rule under a table's headings gives its columns.
FILENAME == ARGV[1] {
  if (/^-+( +-+)+$/) {
    columns = 0
    for (from = 1; match(substr($0, from), /-+/); from += RSTART + RLENGTH - 1) {
      start[++columns] = from + RSTART - 1
      width[columns] = RLENGTH
      heading[columns] = trim(substr(previous, start[columns], RLENGTH))
    }
  } else if ($0 == "") {
    columns = 0
  } else {
    for (i = 2; i <= columns; i++) {
      row[++cells] = trim(substr($0, 1, width[1]))
      column[cells] = heading[i]
      value[cells] = trim(substr($0, start[i], width[i]))
    }
  }
  previous = $0
  next
}

sub(/.*EXPECT: */, "") {
  split($0, field, / *\| */)
  for (i = 1; i <= cells && !(index(row[i], field[1]) == 1 && column[i] == field[2]); i++)
    continue
  checks++
  if (i > cells || !holds(value[i], field[3])) {
    printf "%s:%d: expected %s, but found %s\n", FILENAME, FNR, $0,
           (i > cells ? "no such cell" : "'" value[i] "'")
    failed = 1
  }
}

END {
  if (!checks)
    print ARGV[2] " expects nothing"
  exit failed || !checks
}
