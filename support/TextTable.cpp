#include "support/TextTable.h"

#include "support/Text.h"

#include <algorithm>
#include <span>

namespace pragmeter {
namespace {

constexpr size_t gutter = 2;
constexpr size_t indentStep = 2;
constexpr uint32_t deepestIndent = 8;

/// Deep in the tree, a level's number takes the place of more indentation.
std::string prefixOf(const Label &label) {
  std::string prefix(std::min(label.depth, deepestIndent) * indentStep, ' ');
  if (label.depth > deepestIndent)
    prefix.append("[").append(std::to_string(label.depth + 1)).append("] ");
  return prefix;
}

std::string_view suffixOf(const Label &label) { return label.marked ? " *" : ""; }

std::string fit(const Label &label, size_t width) {
  std::string prefix = prefixOf(label);
  size_t room = width - std::min(width, prefix.size() + suffixOf(label).size());
  return shorten(prefix.append(shorten(label.text, room)).append(suffixOf(label)), width);
}

size_t labelWidthOf(const TextTable &table) {
  size_t width = displayWidth(table.heading);
  for (const Label &label : table.labels)
    width =
        std::max(width, prefixOf(label).size() + displayWidth(label.text) + suffixOf(label).size());
  return width;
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
  auto appendLine = [&](std::string_view label, auto cellOf) {
    appendCell(out, label, labelWidth, true);
    for (size_t i = 0; i < columns.size(); ++i)
      appendCell(out.append(gutter, ' '), cellOf(i), widths[i], columns[i].alignLeft);
    out.erase(out.find_last_not_of(' ') + 1).append("\n");
  };
  out += '\n';
  appendLine(table.heading, [&](size_t i) -> std::string_view { return columns[i].heading; });
  appendLine(std::string(labelWidth, '-'), [&](size_t i) { return std::string(widths[i], '-'); });
  for (size_t line = 0; line < table.labels.size(); ++line)
    appendLine(fit(table.labels[line], labelWidth),
               [&](size_t i) -> std::string_view { return columns[i].cells[line]; });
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
  return width <= reportColumns;
}

std::string TextTable::render(size_t labelRoom) const {
  std::string out;
  if (labels.empty())
    return out;
  size_t labelWidth = labelWidthOf(*this);
  size_t room = reportColumns - std::min(labelWidth, labelRoom);
  std::vector<size_t> widths;
  widths.reserve(columns.size());
  for (const Column &column : columns)
    widths.push_back(std::min(widthOf(column), room - gutter));

  for (size_t first = 0, count = 0; first < columns.size(); first += count) {
    size_t used = 0;
    for (count = 0; first + count < columns.size() && used + gutter + widths[first + count] <= room;
         ++count)
      used += gutter + widths[first + count];
    appendBlock(out, *this, std::min(labelWidth, reportColumns - used),
                std::span(columns).subspan(first, count), std::span(widths).subspan(first, count));
  }
  return out;
}

} // namespace pragmeter
