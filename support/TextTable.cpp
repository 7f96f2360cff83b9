#include "support/TextTable.h"

#include "support/Labels.h"
#include "support/Width.h"

#include <algorithm>
#include <span>

namespace pragmeter {
namespace {

constexpr size_t gutter = 2;

size_t labelWidthOf(const TextTable &table) {
  return std::max(displayWidth(table.heading), fullWidthOf(table.labels));
}

size_t widthOf(const Column &column) {
  size_t width = displayWidth(column.heading);
  for (const std::string &cell : column.cells)
    width = std::max(width, displayWidth(cell));
  return width;
}

void appendCell(std::string &out, std::string_view text, size_t width, bool alignLeft) {
  std::string shown = shorten(text, width);
  size_t padding = width - displayWidth(shown);
  out.append(alignLeft ? 0 : padding, ' ').append(shown).append(alignLeft ? padding : 0, ' ');
}

void appendBlock(std::string &out, const TextTable &table, size_t labelWidth,
                 std::span<const Column> columns, std::span<const size_t> widths) {
  const std::vector<FittedLabel> labels = fitLabels(table.labels, labelWidth, table.mayTighten);
  size_t used = displayWidth(table.heading);
  for (const FittedLabel &label : labels)
    used = std::max(used, displayWidth(label.cell));
  labelWidth = std::min(labelWidth, used);
  auto appendLine = [&](std::string_view label, auto cellOf) {
    appendCell(out, label, labelWidth, true);
    for (size_t i = 0; i < columns.size(); ++i)
      appendCell(out.append(gutter, ' '), cellOf(i), widths[i], columns[i].alignLeft);
    out.erase(out.find_last_not_of(' ') + 1).append("\n");
  };
  out += '\n';
  appendLine(table.heading, [&](size_t i) -> std::string_view { return columns[i].heading; });
  appendLine(std::string(labelWidth, '-'), [&](size_t i) { return std::string(widths[i], '-'); });
  for (size_t line = 0; line < labels.size(); ++line) {
    out += labels[line].above;
    const auto isFilled = [&](const Column &column) { return !column.cells[line].empty(); };
    if (labels[line].above.empty() || std::ranges::any_of(columns, isFilled))
      appendLine(labels[line].cell,
                 [&](size_t i) -> std::string_view { return columns[i].cells[line]; });
  }
}

} // namespace

void TextTable::addRow(Label label, std::vector<std::string> cells) {
  labels.push_back(std::move(label));
  for (size_t i = 0; i < columns.size(); ++i)
    columns[i].cells.push_back(std::move(cells[i]));
}

bool TextTable::fitsOneBlock() const {
  size_t width = labelWidthOf(*this);
  for (const Column &column : columns)
    width += gutter + widthOf(column);
  return width <= tableColumns;
}

std::string TextTable::render(size_t labelRoom) const {
  std::string out;
  if (labels.empty())
    return out;
  size_t labelWidth = labelWidthOf(*this);
  size_t room = tableColumns - std::min({labelWidth, labelRoom, tableColumns / 2});
  std::vector<size_t> widths;
  widths.reserve(columns.size());
  for (const Column &column : columns)
    widths.push_back(std::min(widthOf(column), room - gutter));

  for (size_t first = 0, count = 0; first < columns.size(); first += count) {
    size_t used = 0;
    for (count = 0; first + count < columns.size() && used + gutter + widths[first + count] <= room;
         ++count)
      used += gutter + widths[first + count];
    appendBlock(out, *this, std::min(labelWidth, tableColumns - used),
                std::span(columns).subspan(first, count), std::span(widths).subspan(first, count));
  }
  return out;
}

} // namespace pragmeter
