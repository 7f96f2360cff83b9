#include "papi-wrap/migrate/Collectors.h"

#include <algorithm>
#include <map>
#include <set>

namespace pragmeter::migrate {
namespace {

using Role = Item::Role;

std::optional<std::string> whyUnrecognised(const Item &item) {
  if (hasAny(item.tokens, {"pw_new_collector"}))
    return "it is not created by a statement of its own, with one literal for its name";
  if (hasAny(item.tokens, {"pw_start_collector", "pw_stop_collector"}))
    return "this call is not a statement of its own: it shares its line, has a label or a "
           "sentinel, "
           "or is part of another";
  return std::nullopt;
}

class Judge {
public:
  Judge(const SourceFile &source, const Outline &outline, const Uses &uses)
      : source(source), outline(outline), items(outline.items), uses(uses) {
    for (const Declarator &declarator : uses.declarators)
      declaratorsByName.emplace(declarator.name, &declarator);
    for (const Item &item : items)
      if (item.isDirective({"define"}) && item.tokens.size() > 2)
        macros.insert(item.tokens[2].text);
  }

  /// The innermost declaration of `name` whose scope holds the item.
  const Declarator *resolve(const std::string &name, Index item) const {
    const Declarator *best = nullptr;
    for (auto [entry, end] = declaratorsByName.equal_range(name); entry != end; ++entry) {
      Index block = items[entry->second->item].block;
      if (outline.encloses(block, item) && (!best || !outline.encloses(block, best->item)))
        best = entry->second;
    }
    return best;
  }

  void judge(Collector &collector) {
    current = &collector;
    if (!outline.isBalanced)
      refuse(collector.uses[0]->item, "the file's blocks or #ifs do not match up");
    checkHandle();
    checkCreation();
    pairUp();
    for (Range &range : collector.ranges) {
      checkPlaces(range);
      checkJumps(range);
      range.isOneStatement = isOneStatement(range);
    }
  }

private:
  /// The first obstacle is the one reported.
  void refuse(Index item, std::string why) {
    if (current->obstacle.empty()) {
      current->obstacle = std::move(why);
      current->obstacleAt = item;
    }
  }

  void checkHandle() {
    const std::string &handle = current->handle;
    const Declarator *declarator = current->declarator;
    std::string named = "its handle '" + handle + "' ";
    if (!declarator || !declarator->isPlain)
      return refuse(current->uses[0]->item,
                    named + "is not a plain integer declared in this scope");
    if (declarator->isShared)
      return refuse(declarator->item, named + "may be used in other files");
    for (Index index = 0; index < items.size(); ++index) {
      const Item &item = items[index];
      bool expected = index == declarator->item ||
                      std::ranges::find(current->uses, index, &Use::item) != current->uses.end();
      if (std::ranges::count(item.tokens, handle, &Token::text) > expected &&
          (item.isDirective({"define"}) || resolve(handle, index) == declarator))
        refuse(index, whyUnrecognised(item).value_or(named + "is also used here"));
    }
    const Item &declaration = items[declarator->item];
    if (!declaration.standsAlone ||
        source.lineOf(declarator->begin) != source.lineOf(declarator->end - 1))
      refuse(declarator->item, named + "is declared on a line with other code");
  }

  void checkCreation() {
    for (const Use *use : current->uses) {
      if (use->kind != Use::Kind::Create)
        continue;
      if (!current->name.empty())
        return refuse(use->item, "its handle is given a second collector");
      current->name = use->name;
      if (use->name.size() <= 2 || use->name.find('\n') != std::string::npos)
        refuse(use->item, "its name is empty or runs over lines");
      constexpr size_t roomInFixedForm = 72 - std::string_view("!$meter region()").size();
      if (source.language == Language::FixedFortran && use->name.size() > roomInFixedForm)
        refuse(use->item, "its name does not fit a directive in fixed form");
    }
    if (current->name.empty())
      refuse(current->uses[0]->item, "it is not created here, with a literal for its name");
  }

  void pairUp() {
    Index start = none;
    for (const Use *use : current->uses) {
      if (outline.followsPrefix(use->item))
        refuse(use->item, "a directive applies to this call");
      if (use->kind == Use::Kind::Create)
        continue;
      if ((use->kind == Use::Kind::Start) != (start == none))
        return refuse(use->item, "its starts and stops do not come in pairs");
      if (start != none)
        current->ranges.push_back({start, use->item});
      start = start == none ? use->item : none;
    }
    if (start != none)
      refuse(start, "it is started and not stopped");
  }

  /// The words of every #if, #elif and #else that decide whether the item is compiled.
  std::vector<std::string> conditionsOf(Index index) const {
    std::vector<std::string> words;
    for (Index branch = items[index].condition; branch != none; branch = items[branch].condition)
      for (Index at = items[branch].groupStart; at <= branch; at = items[at].groupNext)
        addCondition(items[at], words);
    return words;
  }

  static void addCondition(const Item &directive, std::vector<std::string> &words) {
    Tokens tokens = directive.tokens;
    if (matches(tokens, {"#", "if", "defined", "<word>"}))
      words.insert(words.end(), {"#", "ifdef", tokens[3].text});
    else if (matches(tokens, {"#", "if", "defined", "(", "<word>", ")"}))
      words.insert(words.end(), {"#", "ifdef", tokens[4].text});
    else
      for (const Token &token : tokens)
        words.push_back(token.text);
  }

  void checkPlaces(const Range &range) {
    Index block = items[range.start].block;
    std::vector<std::string> conditions = conditionsOf(range.start);
    if (conditions != conditionsOf(range.stop))
      refuse(range.stop, "its start and stop are under different #ifs");
    for (Index index = range.start + 1; index <= range.stop; ++index) {
      const Item &item = items[index];
      bool leaves = item.role != Role::Preprocessor &&
                    (!outline.encloses(block, index) ||
                     (item.closes && item.block == block && item.opens == Item::Opens::Nothing));
      if (leaves || items[range.stop].block != block)
        return refuse(range.stop, "its start and stop are in different blocks");
      if (item.isDirective({"define", "undef"}) && item.tokens.size() > 2 &&
          std::ranges::count(conditions, item.tokens[2].text))
        refuse(index, "the macro that guards it changes between its start and stop");
      if (!item.hazard.empty())
        refuse(index, "it would hold " + std::string(item.hazard));
      if (item.role == Role::Standalone && hasAny(item.tokens, {"begin", "end"}) &&
          item.block == block)
        refuse(index, "it may overlap a region that is already here");
    }
  }

  bool isInSwitchAfter(Index index, Index start) const {
    while (index != none && index > start && items[index].opens != Item::Opens::Switch)
      index = items[index].block;
    return index != none && index > start;
  }

  void checkJumps(const Range &range) {
    std::set<std::string> labels;
    for (Index index = range.start + 1; index < range.stop; ++index) {
      labels.insert(items[index].labels.begin(), items[index].labels.end());
      if (items[index].isCase && !isInSwitchAfter(items[index].block, range.start))
        refuse(index, "a switch jumps in between its start and stop");
    }
    Index procedure = outline.procedureOf(range.start);
    for (Index index = 0; index < items.size() && !labels.empty(); ++index) {
      const Item &item = items[index];
      auto isLabel = [&](const std::string &target) { return labels.contains(target); };
      bool jumps = (index < range.start || index > range.stop) &&
                   std::ranges::any_of(item.jumpsTo, isLabel) &&
                   outline.procedureOf(index) == procedure;
      if (jumps || (item.isDirective({"define"}) && hasAny(item.tokens, {"goto"})))
        refuse(index, "this may jump in between its start and stop");
    }
  }

  /// Whether it is the #if or #endif around the start or the stop.
  bool guardsAnEnd(const Item &item, const Range &range) const {
    if (!item.isDirective({"if", "ifdef", "ifndef", "endif"}))
      return false;
    for (Index end : {range.start, range.stop})
      for (Index branch = items[end].condition; branch != none; branch = items[branch].condition)
        if (branch == item.groupStart)
          return true;
    return false;
  }

  bool isOneStatement(const Range &range) const {
    bool seenStatement = false;
    for (Index index = range.start + 1; index < range.stop; ++index) {
      const Item &item = items[index];
      bool isElse = item.closes && item.opens != Item::Opens::Nothing;
      if (item.block != items[range.start].block || isElse || guardsAnEnd(item, range))
        continue;
      bool fits = seenStatement ? item.role == Role::Continuation
                                : item.role == Role::Prefix || item.role == Role::Statement;
      bool mayVanish = std::ranges::count(uses.uses, index, &Use::item) ||
                       std::ranges::count(uses.declarators, index, &Declarator::item);
      if (!fits || item.needsBeginAndEnd || mayVanish || !item.labels.empty() ||
          (!item.tokens.empty() && macros.contains(item.tokens[0].text)))
        return false;
      seenStatement |= item.role == Role::Statement;
    }
    return seenStatement;
  }

  const SourceFile &source;
  const Outline &outline;
  const std::vector<Item> &items;
  const Uses &uses;
  std::multimap<std::string, const Declarator *> declaratorsByName;
  std::set<std::string> macros;
  Collector *current = nullptr;
};

/// Regions nest, whereas collectors may cross.
void refuseOverlaps(std::vector<Collector> &collectors) {
  std::vector<std::pair<Collector *, Range>> candidates;
  for (Collector &collector : collectors)
    if (collector.obstacle.empty())
      for (const Range &range : collector.ranges)
        candidates.emplace_back(&collector, range);
  for (auto &[one, a] : candidates)
    for (auto &[other, b] : candidates)
      if (a.start < b.start && b.start < a.stop && a.stop < b.stop) {
        one->obstacle = "it overlaps " + other->name + " without nesting";
        one->obstacleAt = a.start;
        other->obstacle = "it overlaps " + one->name + " without nesting";
        other->obstacleAt = b.start;
      }
}

} // namespace

std::vector<Collector> findCollectors(const SourceFile &source, const Outline &outline,
                                      const Uses &uses) {
  Judge judge(source, outline, uses);
  std::vector<Collector> collectors;
  for (const Use &use : uses.uses) {
    if (use.handle.empty())
      continue;
    const Declarator *declarator = judge.resolve(use.handle, use.item);
    auto collector = std::ranges::find_if(collectors, [&](const Collector &known) {
      return known.handle == use.handle && known.declarator == declarator;
    });
    if (collector == collectors.end()) {
      collector = collectors.emplace(collector);
      collector->handle = use.handle;
      collector->declarator = declarator;
    }
    collector->uses.push_back(&use);
  }
  for (Collector &collector : collectors)
    judge.judge(collector);
  refuseOverlaps(collectors);
  return collectors;
}

} // namespace pragmeter::migrate
