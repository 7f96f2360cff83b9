#include "papi-wrap/migrate/Migration.h"

#include "papi-wrap/migrate/Collectors.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

namespace pragmeter::migrate {
namespace {

bool isPapiGuard(const Item &item) {
  Tokens tokens = item.tokens;
  bool testsOneMacro = matches(tokens, {"#", "ifdef", "<word>"}) ||
                       matches(tokens, {"#", "if", "<word>"}) ||
                       matches(tokens, {"#", "if", "defined", "<word>"}) ||
                       matches(tokens, {"#", "if", "defined", "(", "<word>", ")"});
  return testsOneMacro && std::ranges::any_of(tokens, [](const Token &token) {
           return support::lower(token.text).find("papi") != std::string::npos;
         });
}

/// Double quotes, where that needs no escapes.
std::string requoted(const std::string &literal) {
  std::string inside = literal.substr(1, literal.size() - 2);
  return inside.find_first_of("\"'") == std::string::npos ? '"' + inside + '"' : literal;
}

class Converter {
public:
  explicit Converter(const SourceFile &source)
      : source(source), shape(outline(source)), items(shape.items), found(findUses(source, shape)),
        collectors(findCollectors(source, shape, found)) {}

  void convertCollectors() {
    std::set<const Declarator *> handles;
    for (const Collector &collector : collectors) {
      if (!collector.obstacle.empty()) {
        ++result.left;
        remark(collector.obstacleAt,
               "left collector " +
                   (collector.name.empty() ? "'" + collector.handle + "'" : collector.name) + ": " +
                   collector.obstacle);
        continue;
      }
      ++result.converted;
      handles.insert(collector.declarator);
      for (const Use *use : collector.uses)
        if (use->kind == Use::Kind::Create && use->item != collector.declarator->item)
          replace(use->item);
      for (const Range &range : collector.ranges)
        convert(range, requoted(collector.name));
    }
    removeDeclarators(handles);
    for (const Use &use : found.uses)
      if (use.kind == Use::Kind::Other)
        remark(use.item, "left this use of papi-wrap: only a start, stop or creation with a plain "
                         "handle and name, as a statement on its own line, can be converted");
  }

  bool convertedAny() const { return result.converted != 0; }
  bool stillCollects() const { return result.left != 0 || has(Use::Kind::Other); }
  bool stillPrints() const { return keptPrint; }

  void removePrints(bool stillNeeded) {
    for (const Use &use : found.uses) {
      if (use.kind != Use::Kind::Print && use.kind != Use::Kind::OtherPrint)
        continue;
      bool removable = use.kind == Use::Kind::Print && !shape.followsPrefix(use.item);
      keptPrint |= stillNeeded || !removable;
      if (stillNeeded)
        remark(use.item, "left this print, for the collectors that remain or are in other files");
      else if (!removable)
        remark(use.item, "remove this print by hand: the report now comes at exit");
      else
        replace(use.item);
    }
  }

  /// A header or a module passes what it imports on to other files.
  void removeImports(bool neededElsewhere) {
    for (const Use &use : found.uses) {
      if (use.kind != Use::Kind::Import || stillCollects() || keptPrint)
        continue;
      const Item &item = items[use.item];
      bool passesOn = isHeader(source.path) ||
                      (item.block != none && items[item.block].opens == Item::Opens::SharedScope);
      if (!item.standsAlone)
        remark(use.item, "remove this import by hand");
      else if (!passesOn || !neededElsewhere)
        replace(use.item,
                needsCBinding(use.item) ? indentOf(item) + "use, intrinsic :: iso_c_binding" : "");
    }
  }

  Migration finish() {
    removeGuards();
    closeUpBlankLines();
    return std::move(result);
  }

private:
  bool has(Use::Kind kind) const { return std::ranges::count(found.uses, kind, &Use::kind) != 0; }
  size_t firstLine(Index item) const { return source.lineOf(items[item].begin); }
  size_t lastLine(Index item) const { return source.lineOf(items[item].end - 1); }
  void remark(Index item, std::string text) {
    result.remarks.emplace(firstLine(item), std::move(text));
  }

  std::string indentOf(const Item &item) const {
    std::string_view line = source.line(source.lineOf(item.begin));
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
  }

  /// The comments that start from offset `begin` to before `end`, as lines of their own.
  std::vector<std::string> commentsIn(size_t begin, size_t end, const Item &item) const {
    std::vector<std::string> lines;
    for (auto comment = std::ranges::lower_bound(shape.comments, begin, {}, &Comment::begin);
         comment != shape.comments.end() && comment->begin < end; ++comment) {
      const size_t lineStart = source.startOf(source.lineOf(comment->begin));
      const std::string before = source.text.substr(lineStart, comment->begin - lineStart);
      std::string text = source.text.substr(comment->begin, comment->end - comment->begin);
      std::erase(text, '\r');
      std::string indent = isBlank(before) ? before : indentOf(item);
      // Off its preprocessor line, a comment of C's would be code to Fortran.
      if (source.isFortran() && text.starts_with('/'))
        text = "! " + support::replaced(text, '\n', "\n! ");
      if (source.language == Language::FixedFortran && indent == "     ")
        indent += ' '; // Column 6 would make it a continuation line.
      std::ranges::move(support::split(indent + text, '\n'), std::back_inserter(lines));
    }
    return lines;
  }

  void replace(Index index, const std::string &text = "") {
    for (size_t line = firstLine(index); line <= lastLine(index); ++line) {
      result.edits[line].clear();
      shape.lineHasCode[line] = !text.empty();
    }
    std::vector<std::string> &lines = result.edits[lastLine(index)];
    lines = commentsIn(source.startOf(firstLine(index)), source.startOf(lastLine(index) + 1),
                       items[index]);
    if (!text.empty())
      lines.push_back(text);
  }

  void putDirective(Index index, const std::string &words) {
    std::string indent = source.language == Language::FixedFortran ? "" : indentOf(items[index]);
    replace(index, indent + (source.isFortran() ? "!$meter " : "#pragma meter ") + words);
    for (size_t line = firstLine(index); line <= lastLine(index); ++line)
      shape.lineHasCode[line] = false;
    directives.insert(index);
  }

  void convert(const Range &range, const std::string &name) {
    putDirective(range.start, (range.isOneStatement ? "region(" : "begin(") + name + ")");
    if (range.isOneStatement)
      return replace(range.stop);
    putDirective(range.stop, "end");
    partners.emplace_back(range.start, range.stop);
  }

  void removeDeclarators(const std::set<const Declarator *> &handles) {
    for (auto rest = std::span(found.declarators); !rest.empty();) {
      Index item = rest.front().item;
      auto all =
          rest.first(std::ranges::upper_bound(rest, item, {}, &Declarator::item) - rest.begin());
      rest = rest.subspan(all.size());
      auto goes = [&](const Declarator &one) { return handles.contains(&one); };
      if (std::ranges::all_of(all, goes)) {
        replace(item);
      } else if (std::ranges::any_of(all, goes) && firstLine(item) != lastLine(item)) {
        remark(item, "remove the handles from this declaration by hand");
      } else if (std::ranges::any_of(all, goes)) {
        size_t line = firstLine(item);
        std::string_view text = source.line(line);
        std::string kept(text.substr(0, all.front().begin - source.startOf(line)));
        const char *comma = "";
        std::vector<std::string> &lines = result.edits[line];
        size_t droppedFrom = all.front().begin;
        const auto dropUpTo = [&](size_t end) {
          std::ranges::move(commentsIn(droppedFrom, end, items[item]), std::back_inserter(lines));
        };
        for (const Declarator &one : all)
          if (!goes(one)) {
            kept.append(std::exchange(comma, ", "))
                .append(source.text, one.begin, one.end - one.begin);
            dropUpTo(one.begin);
            droppedFrom = one.end;
          }
        dropUpTo(all.back().end);
        kept.append(text.substr(all.back().end - source.startOf(line)));
        lines.push_back(kept);
      }
    }
  }

  /// m_papi_wrap passes on iso_c_binding, and code may rely on that.
  bool needsCBinding(Index import) const {
    bool needs = false;
    for (Index index = 0; source.isFortran() && index < items.size(); ++index) {
      if (!shape.encloses(items[import].block, index) || !shape.lineHasCode[firstLine(index)])
        continue;
      if (hasAny(items[index].tokens, {"iso_c_binding"}) &&
          items[index].block == items[import].block)
        return false;
      needs |= std::ranges::any_of(items[index].tokens,
                                   [](const Token &token) { return token.text.starts_with("c_"); });
    }
    return needs && !hasAny(items[import].tokens, {"only"});
  }

  bool isUnder(Index item, Index guard) const {
    return guard < item && item < items[guard].groupNext;
  }

  /// An #if goes if we emptied it, and papi-wrap's own also if only directives remain in it.
  bool mayRemove(Index guard) const {
    const Item &item = items[guard];
    if (item.groupStart != guard || item.groupNext == none || !item.standsAlone)
      return false;
    const Item &ending = items[item.groupNext];
    size_t first = lastLine(guard) + 1, end = firstLine(item.groupNext);
    bool holdsDirective =
        std::ranges::any_of(directives, [&](Index d) { return isUnder(d, guard); });
    return ending.isDirective({"endif"}) && ending.standsAlone &&
           result.edits.lower_bound(first) != result.edits.lower_bound(end) &&
           std::none_of(shape.lineHasCode.begin() + first, shape.lineHasCode.begin() + end,
                        std::identity()) &&
           (!holdsDirective || isPapiGuard(item));
  }

  void removeGuards() {
    // Each round takes the innermost, which may empty the one around it.
    for (std::set<Index> removed; true;) {
      std::set<Index> guards;
      for (Index index = 0; index < items.size(); ++index)
        if (!removed.contains(index) && mayRemove(index))
          guards.insert(index);
      keepPartnersTogether(guards, removed);
      if (guards.empty())
        return remarkOnGuardsLeft(removed);
      for (Index guard : guards) {
        replace(guard);
        replace(items[guard].groupNext);
      }
      removed.merge(guards);
    }
  }

  /// A `begin` and its `end` must be compiled both or neither.
  void keepPartnersTogether(std::set<Index> &guards, const std::set<Index> &removed) const {
    auto guardOf = [&](Index index) {
      do
        index = items[index].condition;
      while (removed.contains(index));
      return index;
    };
    for (size_t before = none; std::exchange(before, guards.size()) != guards.size();)
      for (auto [start, stop] : partners)
        if (guards.contains(guardOf(start)) != guards.contains(guardOf(stop))) {
          guards.erase(guardOf(start));
          guards.erase(guardOf(stop));
        }
  }

  void remarkOnGuardsLeft(const std::set<Index> &removed) {
    for (Index index = 0; index < items.size(); ++index)
      if (isPapiGuard(items[index]) && !removed.contains(index) &&
          std::ranges::any_of(directives, [&](Index d) { return isUnder(d, index); }))
        remark(index, "left this #if, as other code depends on it: the directive in it counts only "
                      "where the macro is defined");
  }

  /// Lines that stood between two empty lines take one of them along.
  void closeUpBlankLines() {
    bool afterBlank = true, skipped = false;
    for (size_t line = 0; line < source.lineCount(); ++line) {
      auto edit = result.edits.find(line);
      bool blank = edit == result.edits.end() && isBlank(source.line(line));
      if (edit != result.edits.end() && edit->second.empty()) {
        skipped = true;
        continue;
      }
      if (blank && afterBlank && skipped)
        result.edits[line].clear();
      afterBlank = blank;
      skipped = false;
    }
  }

  const SourceFile &source;
  Outline shape; ///< Its lineHasCode follows the edits, and leaves out new directives.
  const std::vector<Item> &items;
  Uses found;
  std::vector<Collector> collectors;

  Migration result;
  std::set<Index> directives;
  std::vector<std::pair<Index, Index>> partners;
  bool keptPrint = false;
};

} // namespace

std::vector<Migration> migrate(std::span<const SourceFile> sources) {
  std::deque<Converter> converters(sources.begin(), sources.end());
  for (Converter &converter : converters)
    converter.convertCollectors();
  bool collectorsRemain = std::ranges::any_of(converters, &Converter::stillCollects) ||
                          std::ranges::none_of(converters, &Converter::convertedAny);
  for (Converter &converter : converters)
    converter.removePrints(collectorsRemain);
  bool usesRemain = collectorsRemain || std::ranges::any_of(converters, &Converter::stillPrints);

  std::vector<Migration> migrations;
  for (Converter &converter : converters) {
    converter.removeImports(usesRemain);
    migrations.push_back(converter.finish());
  }
  return migrations;
}

} // namespace pragmeter::migrate
