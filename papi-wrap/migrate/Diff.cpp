#include "papi-wrap/migrate/Diff.h"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace pragmeter::migrate {
namespace {

/// One line's bytes, and those of the lines that take its place.
struct Change {
  std::string before;
  std::vector<std::string> after;

  bool isNone() const { return after.size() == 1 && after[0] == before; }
};

std::vector<Change> changesOf(const SourceFile &source, const Edits &edits) {
  std::vector<Change> changes(source.lineCount());
  for (size_t line = 0; line < changes.size(); ++line) {
    std::string_view ending = source.lineEnding(line);
    auto &[before, after] = changes[line];
    before.append(source.line(line)).append(ending);
    auto edit = edits.find(line);
    after = edit == edits.end() ? std::vector{std::string(source.line(line))} : edit->second;
    for (size_t i = 0; i < after.size(); ++i)
      after[i] += ending.empty() && i + 1 < after.size() ? source.lineEnding(0) : ending;
  }
  if (source.hasByteOrderMark() && !changes.empty()) {
    changes.front().before.insert(0, byteOrderMark);
    auto first = std::ranges::find_if(changes, [](const Change &c) { return !c.after.empty(); });
    if (first != changes.end())
      first->after.front().insert(0, byteOrderMark);
  }
  return changes;
}

std::string patchLine(char sign, const std::string &line) {
  return sign + line + (line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

/// patch refuses an absolute name, and one with "..".
std::string nameForPatch(const std::filesystem::path &path) {
  std::filesystem::path relative = std::filesystem::proximate(path);
  return path.is_absolute() && *relative.begin() != ".." ? relative : path;
}

std::string rangeOf(size_t linesBefore, size_t count) {
  return std::to_string(linesBefore + (count != 0)) + "," + std::to_string(count);
}

} // namespace

std::string editedText(const SourceFile &source, const Edits &edits) {
  std::string text;
  for (const Change &change : changesOf(source, edits))
    for (const std::string &line : change.after)
      text += line;
  return text;
}

size_t editedLine(const Edits &edits, size_t line) {
  size_t moved = line;
  for (auto edit = edits.begin(); edit != edits.lower_bound(line); ++edit)
    moved = moved + edit->second.size() - 1;
  return moved;
}

std::string unifiedDiff(const SourceFile &source, const Edits &edits) {
  constexpr size_t context = 3;
  std::vector<Change> changes = changesOf(source, edits);
  std::vector<bool> shown(changes.size() + context + 1);
  for (size_t line = 0; line < changes.size(); ++line)
    if (!changes[line].isNone())
      std::fill(shown.begin() + (line - std::min(line, context)),
                shown.begin() + line + context + 1, true);

  std::string hunks;
  for (size_t line = 0, newLine = 0; line < changes.size();) {
    if (!shown[line]) {
      ++line, ++newLine;
      continue;
    }
    size_t first = line, newFirst = newLine;
    std::string body, added;
    for (; line < changes.size() && shown[line]; newLine += changes[line++].after.size()) {
      const Change &change = changes[line];
      if (change.isNone()) {
        body += std::exchange(added, "") + patchLine(' ', change.before);
        continue;
      }
      body += patchLine('-', change.before);
      for (const std::string &text : change.after)
        added += patchLine('+', text);
    }
    hunks.append("@@ -").append(rangeOf(first, line - first));
    hunks.append(" +").append(rangeOf(newFirst, newLine - newFirst));
    hunks.append(" @@\n").append(body).append(added);
  }
  // patch reads a name up to a tab, or else up to a space.
  std::string name = nameForPatch(source.path);
  name += name.find(' ') == std::string::npos ? "\n" : "\t\n";
  return hunks.empty() ? hunks : "--- " + name + "+++ " + name + hunks;
}

} // namespace pragmeter::migrate
