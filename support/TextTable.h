// Lays a tree of labels and its columns out within tableColumns.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pragmeter {

struct Label {
  std::string text;
  uint32_t depth = 0;
  bool marked = false; ///< Followed by an asterisk, for a footnote.
  /// The names that were folded into its line. They stand before it as far as there is room.
  std::vector<std::string> via{};
};

struct Column {
  std::string heading;
  bool alignLeft = false;
  std::vector<std::string> cells{}; ///< One for each label.
};

/// All text in it is printable. A table with no labels or no columns renders as nothing.
struct TextTable {
  std::string heading; ///< Of the labels.
  std::vector<Column> columns{};
  std::vector<Label> labels{};
  bool mayTighten = false; ///< Whether to indent less, rather than cut a label.

  /// With a cell for each column.
  void addRow(Label label, std::vector<std::string> cells);

  /// Whether one block holds all the columns, with the labels as long as they get.
  bool fitsOneBlock() const;

  /// Columns that do not fit go on in further blocks, which repeat the labels. Each block follows
  /// an empty line. Labels get at least `labelRoom` columns, if they need them.
  std::string render(size_t labelRoom = 40) const;
};

/// Filled a column at a time, from what its lines are about. An empty line heads those below it.
template <typename Line> class TableOf : public TextTable {
public:
  explicit TableOf(const char *title) : TextTable{title} {}

  void addLine(Label label, std::optional<Line> line) {
    labels.push_back(std::move(label));
    lines.push_back(std::move(line));
  }
  template <typename Cell> void add(std::string title, Cell cellOf, bool alignLeft = false) {
    columns.push_back({std::move(title), alignLeft});
    for (const std::optional<Line> &line : lines)
      columns.back().cells.push_back(line ? cellOf(*line) : std::string());
  }

private:
  std::vector<std::optional<Line>> lines;
};

} // namespace pragmeter
