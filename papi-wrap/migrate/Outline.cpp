#include "papi-wrap/migrate/Outline.h"

namespace pragmeter::migrate {
namespace {

/// Each branch of an #if starts from the blocks that were open before it.
struct Nesting {
  struct Group {
    Index branch;
    Index blockBefore;
  };
  std::vector<Item> &items;
  bool fortran;
  Index block = none;
  std::vector<Group> groups = {};
  bool balanced = true;

  void addConditional(Index index) {
    Item &item = items[index];
    if (item.isDirective({"if", "ifdef", "ifndef"})) {
      item.groupStart = index;
      groups.push_back({index, block});
      return;
    }
    if (!item.isDirective({"elif", "elifdef", "elifndef", "else", "endif"}))
      return;
    if (groups.empty()) {
      balanced = false;
      return;
    }
    Item &previous = items[groups.back().branch];
    previous.groupNext = index;
    item.groupStart = previous.groupStart;
    item.condition = previous.condition;
    if (item.isDirective({"endif"})) {
      groups.pop_back();
    } else {
      groups.back().branch = index;
      block = groups.back().blockBefore;
    }
  }

  void add(Index index) {
    Item &item = items[index];
    item.block = block;
    item.condition = groups.empty() ? none : groups.back().branch;
    addConditional(index);
    for (unsigned i = 0; i < item.closes; ++i) {
      // A Fortran main program may have an END and no PROGRAM.
      balanced &= block != none || (fortran && matches(item.tokens, {"end"}));
      block = block == none ? none : items[block].block;
    }
    if (item.opens != Item::Opens::Nothing) {
      item.block = block;
      block = index;
    }
  }
};

} // namespace

bool Outline::encloses(Index block, Index item) const {
  while (item != block && item != none)
    item = items[item].block;
  return item == block;
}

Index Outline::procedureOf(Index item) const {
  while (item != none && items[item].opens != Item::Opens::Procedure)
    item = items[item].block;
  return item;
}

bool Outline::followsPrefix(Index item) const {
  while (item > 0 && items[item - 1].role == Item::Role::Preprocessor)
    --item;
  return item > 0 && items[item - 1].role == Item::Role::Prefix;
}

Outline outline(const SourceFile &source) {
  Outline result;
  result.items = (source.isFortran() ? scanFortran : scanC)(source, result.comments);
  result.lineHasCode.resize(source.lineCount());
  Nesting nesting{result.items, source.isFortran()};
  for (Index index = 0; index < result.items.size(); ++index) {
    nesting.add(index);
    const Item &item = result.items[index];
    for (const Token &token : item.tokens)
      result.lineHasCode[source.lineOf(token.begin)] = true;
    result.lineHasCode[source.lineOf(item.begin)] = true;
    result.lineHasCode[source.lineOf(item.end - 1)] = true;
  }
  // Lines are replaced whole, so a comment must not run into or out of them.
  const auto crosses = [&](size_t offset) {
    const auto next = std::ranges::upper_bound(result.comments, offset, {}, &Comment::end);
    return next != result.comments.end() && next->begin < offset;
  };
  for (Item &item : result.items)
    item.standsAlone &= !crosses(source.startOf(source.lineOf(item.begin))) &&
                        !crosses(source.startOf(source.lineOf(item.end - 1) + 1) - 1);
  result.isBalanced = nesting.balanced && nesting.block == none && nesting.groups.empty();
  return result;
}

} // namespace pragmeter::migrate
