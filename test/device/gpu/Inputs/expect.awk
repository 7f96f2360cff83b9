# Reads references, a command's output and a test, and checks the lines that expect.sh describes.

function trim(text) {
  gsub(/^[ *]+|[ *]+$/, "", text)
  return text
}

function amount(text,    words) {
  gsub(/,/, "", text)
  return split(text, words, " ") == 1 ? text + 0 : words[1] * unit[words[2]]
}

function isAmount(text) {
  return text ~ /^[0-9]/
}

# A table that is short of room leaves a site's place to its Source column.
function isNamed(text, start) {
  return index(text, start) == 1 || index(start " ", text " at ") == 1
}

function cellOf(name, heading,    path, nested, i) {
  nested = split(name, path, / > /) == 2
  for (i = 1; i <= cells; i++)
    if (column[i] == heading && isNamed(row[i], path[1 + nested]) &&
        (!nested || index(parent[i], path[1]) == 1))
      return value[i]
  return "no such cell"
}

function valueOf(rows, heading,    names, first, second) {
  if (split(rows, names, / - /) == 1)
    return cellOf(rows, heading)
  first = cellOf(names[1], heading)
  second = cellOf(names[2], heading)
  return !isAmount(first) ? first : !isAmount(second) ? second : (amount(first) - amount(second)) ""
}

# Sets `remark` too. A reference that was measured several times counts by its mean.
function isNear(cell, percent, name,    target, error) {
  target = isAmount(name) ? amount(name) : name in runs ? total[name] / runs[name] : 0
  if (target <= 0) {
    remark = ", and no such reference above 0"
    return 0
  }
  if (!isAmount(cell))
    return 0
  error = 100 * (amount(cell) / target - 1)
  remark = sprintf(", %+.2f%% from %.6g", error, target)
  if (name in runs && runs[name] > 1)
    remark = remark sprintf(" (%d runs, %.2f%% apart)", runs[name],
                            100 * (most[name] - least[name]) / target)
  return error >= -percent && error <= percent
}

function holds(cell, wanted,    bounds) {
  remark = ""
  if (match(wanted, /^within [0-9.]+% of /))
    return isNear(cell, substr(wanted, 8) + 0, substr(wanted, RLENGTH + 1))
  if (split(wanted, bounds, /\.\./) == 1)
    return cell "" == wanted ""
  return isAmount(cell) && amount(cell) >= amount(bounds[1]) && amount(cell) <= amount(bounds[2])
}

function judge(right, text) {
  verdicts = verdicts (right ? "ok: " : "wrong: " test ":" FNR ": ") text "\n"
  failed += !right
  checks++
}

BEGIN {
  unit["ns"] = 1e-9; unit["us"] = 1e-6; unit["ms"] = 1e-3; unit["s"] = 1
  unit["B"] = 1; unit["kB"] = 1e3; unit["MB"] = 1e6; unit["GB"] = 1e9
  test = ARGV[3]
  sub(/.*\//, "", test)
}

FILENAME != ARGV[3] && /^reference .* = / {
  split(substr($0, 11), field, / = /)
  name = field[1]
  number = field[2] + 0
  if (!runs[name]++ || number < least[name])
    least[name] = number
  if (runs[name] == 1 || number > most[name])
    most[name] = number
  total[name] += number
}

# The rule under a table's headings gives its columns.
FILENAME == ARGV[2] {
  printed = printed " " $0
  if (/^-+( +-+)+$/) {
    columns = 0
    for (from = 1; match(substr($0, from), /-+/); from += RSTART + RLENGTH - 1) {
      start[++columns] = from + RSTART - 1
      width[columns] = RLENGTH
      headings[columns] = trim(substr(previous, start[columns], RLENGTH))
    }
  } else if ($0 == "") {
    columns = 0
  } else if (columns) {
    indent = match($0, /[^ ]/)
    above[indent] = trim(substr($0, 1, width[1]))
    for (i = 2; i <= columns; i++) {
      row[++cells] = above[indent]
      parent[cells] = above[indent - 2]
      column[cells] = headings[i]
      value[cells] = trim(substr($0, start[i], width[i]))
    }
  }
  previous = $0
}

FILENAME != ARGV[3] { next }

FNR == 1 { gsub(/ +/, " ", printed) }

{ sub(/^[ \/]+/, "") }

sub(/^EXPECT: */, "") {
  split($0, field, / *\| */)
  found = valueOf(field[1], field[2])
  right = holds(found, field[3])
  judge(right, $0 "; found " found remark)
}

sub(/^PRINTS: */, "") { judge(printed ~ $0, "the output must match '" $0 "'") }

sub(/^NEVER: */, "") { judge(printed !~ $0, "the output must not match '" $0 "'") }

sub(/^SKIP-ON: */, "") && match(printed, $0) { obstacle = substr(printed, RSTART, RLENGTH) }

END {
  if (obstacle) {
    print "skipped: " obstacle
    exit 77
  }
  printf "%s", checks ? verdicts : "wrong: " test " expects nothing; add an EXPECT line\n"
  exit failed || !checks
}
