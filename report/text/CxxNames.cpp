#include "report/text/CxxNames.h"

#include <algorithm>
#include <map>
#include <set>

namespace pragmeter {
namespace {

using Text = std::string_view;
using Abridged = std::map<Text, std::string>;

/// A name is pieces of plain text, of which all but the last end in a list in brackets.
struct Piece {
  Text plain;
  char bracket = 0;
  std::vector<Text> items{};
};

bool isOperatorSign(Text name, size_t at) {
  return name.substr(0, name.find_last_not_of("<>=-() ", at) + 1).ends_with("operator");
}

/// One piece if its brackets do not match.
std::vector<Piece> piecesOf(Text name) {
  std::vector<Piece> pieces;
  size_t start = 0;
  int depth = 0;
  for (size_t at = 0; at < name.size() && depth >= 0; ++at) {
    const char sign = name[at];
    const bool opens = sign == '<' || sign == '(', closes = sign == '>' || sign == ')';
    if ((!opens && !closes && sign != ',') || (sign != ',' && !depth && isOperatorSign(name, at)))
      continue;
    if (opens && depth == 0) {
      pieces.push_back({name.substr(start, at - start), sign});
      start = at + 1;
    } else if (!opens && depth == 1) {
      start += name[start] == ' ';
      pieces.back().items.push_back(name.substr(start, at - start));
      start = at + 1;
    }
    depth += opens - closes;
  }
  if (depth != 0)
    return {{name}};
  pieces.push_back({name.substr(start)});
  return pieces;
}

/// Keeps so many of the names between "::" that come before the first bracket.
std::string withoutScopes(const std::string &name, int kept) {
  size_t at = name.find_first_of("<( ");
  if (at != Text::npos && name[at] == ' ') // As in "const a::b".
    return name;
  if (at != Text::npos && name.find("::", at) != Text::npos)
    kept = 1;
  while (kept-- > 0)
    if (at == 0 || (at = name.rfind("::", at - 1)) == Text::npos)
      return name;
  return name.substr(at + 2);
}

/// "lambda at a.cpp:9", with the column only if `isExact`.
std::string lambdaIn(Text item, bool isExact) {
  item = item.substr(0, item.find(')')).substr(item.find('(') + 1);
  const size_t last = item.find_last_not_of("0123456789");
  const size_t before = item.find_last_not_of("0123456789", last - 1);
  const bool hasColumn = item[last] == ':' && item[before] == ':';
  return std::string(hasColumn && !isExact ? item.substr(0, last) : item);
}

/// It may be const, or a reference.
bool isLambda(Text item) {
  const size_t open = item.find_first_of("<("), close = item.find(')');
  return holdsLambda(item) && item.substr(open).starts_with(lambdaMark) && close != Text::npos &&
         close > open && item.find_first_not_of(" &*", close + 1) == Text::npos;
}

/// It stays even where all names have it: a lambda, or the middle of "double (&)[2]".
bool isEssential(Text item) {
  return holdsLambda(item) || item.starts_with(lambdaMark.substr(1)) || item == "&" || item == "*";
}

Abridged abridgeAll(const std::set<Text> &names, int depth);

/// Names that differ only within their brackets. Of those, they keep the items that differ.
void abridgeAlike(const std::map<Text, std::vector<Piece>> &alike, int depth, Abridged &result) {
  const std::vector<Piece> &model = alike.begin()->second;
  for (size_t p = 0; p < model.size(); ++p) {
    size_t most = 0;
    for (const auto &[name, pieces] : alike)
      most = std::max(most, pieces[p].items.size());
    std::map<Text, std::string> lists;
    for (size_t i = 0; i < most; ++i) {
      std::set<Text> items;
      for (const auto &[name, pieces] : alike)
        items.insert(i < pieces[p].items.size() ? pieces[p].items[i] : Text());
      if (items.size() == 1 && !isEssential(*items.begin()))
        continue;
      Abridged shown = abridgeAll(items, depth + 1);
      for (const auto &[name, pieces] : alike)
        if (i < pieces[p].items.size())
          lists[name].append(lists[name].empty() ? "" : ", ").append(shown[pieces[p].items[i]]);
    }
    const char bracket = model[p].bracket;
    for (const auto &[name, pieces] : alike) {
      result[name] += pieces[p].plain;
      if (!lists[name].empty() || bracket == '(')
        result[name] += bracket + lists[name] + (bracket == '(' ? ')' : '>');
    }
  }
}

/// Takes `shorter` for each name, unless that is what another would get.
void preferIfDistinct(Abridged &result, const auto &shorter) {
  std::map<std::string, int> users;
  for (const auto &[name, shown] : result)
    ++users[shorter(name, shown)];
  for (auto &[name, shown] : result)
    if (std::string offer = shorter(name, shown); users[offer] == 1)
      shown = std::move(offer);
}

Abridged abridgeAll(const std::set<Text> &names, int depth) {
  constexpr int deepest = 12;
  Abridged shorter, result;
  std::map<std::string, std::map<Text, std::vector<Piece>>> groups;
  for (const Text name : names) {
    result[name] = name;
    if (isLambda(name) || depth > deepest) {
      shorter[name] = isLambda(name) ? lambdaIn(name, true) : name;
      continue;
    }
    std::vector<Piece> pieces = piecesOf(name);
    std::string outline = std::to_string(pieces.size());
    for (const Piece &piece : pieces)
      outline.append(1, piece.bracket).append(piece.plain);
    groups[outline][name] = std::move(pieces);
  }
  for (const auto &[outline, alike] : groups)
    abridgeAlike(alike, depth, shorter);
  preferIfDistinct(result, [&](Text name, const std::string &) { return shorter[name]; });
  preferIfDistinct(result, [&](Text name, const std::string &shown) {
    return isLambda(name) ? lambdaIn(name, false) : withoutScopes(shown, depth ? 1 : 2);
  });
  return result;
}

} // namespace

std::vector<std::string> abridge(const std::vector<std::string> &names) {
  constexpr size_t longestWhole = 36;
  const auto isLong = [](Text name) {
    return (name.size() > longestWhole && name.find_first_of(":<(") != Text::npos) ||
           holdsLambda(name);
  };
  if (std::ranges::none_of(names, isLong))
    return names;
  Abridged shorter = abridgeAll({names.begin(), names.end()}, 0);
  std::vector<std::string> result = names;
  for (size_t i = 0; i < names.size(); ++i)
    if (isLong(names[i]))
      result[i] = shorter[names[i]];
  return result;
}

bool holdsLambda(Text name) { return name.find(lambdaMark) != Text::npos; }

std::string withoutTemplateArguments(std::string_view name) {
  std::string result;
  for (const Piece &piece : piecesOf(name))
    result.append(piece.plain).append(piece.bracket == '(' ? "()" : "");
  return result;
}

} // namespace pragmeter
