// Lays a tree of labels and its columns out within reportColumns.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pragmeter {

struct Label {
  std::string text;
  uint32_t depth = 0;
  bool marked = false; ///< Followed by an asterisk, for a footnote.
};

struct Column {
  std::string heading;
  std::vector<std::string> cells; ///< One for each label.
  bool alignLeft = false;
};

/// All text in it is printable. A table with no labels or no columns renders as nothing.
struct TextTable {
  std::string heading; ///< Of the labels.
  std::vector<Label> labels;
  std::vector<Column> columns;

  /// Whether one block holds all the columns, with the labels as long as they get.
  bool fitsOneBlock() const;

  /// Columns that do not fit go on in further blocks, which repeat the labels. Each block follows
  /// an empty line. Labels get at least `labelRoom` columns, if they need them.
  std::string render(size_t labelRoom = 40) const;
};

} // namespace pragmeter
