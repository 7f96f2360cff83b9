#include "papi-wrap/migrate/Uses.h"

#include <algorithm>

namespace pragmeter::migrate {
namespace {

using Kind = Use::Kind;

bool isImport(const Item &item) {
  if (startsWith(item.tokens, {"use"}))
    return hasAny(item.tokens, {"m_papi_wrap"});
  if (!item.isDirective({"include"}))
    return false;
  std::string file;
  for (const Token &token : Tokens(item.tokens).subspan(2))
    file += token.text;
  size_t name = file.find_last_of("/\"<", file.size() - 2) + 1;
  return file.substr(name, file.size() - name - 1) == "papi_wrap.h";
}

bool isCreation(Tokens tokens) {
  return matches(tokens, {"<word>", "=", "pw_new_collector", "(", "<string>", ")"});
}

std::optional<Use> recogniseCall(Tokens call, Index index, bool fortran) {
  if (fortran && !startsWith(call, {"call"}))
    return std::nullopt;
  call = call.subspan(fortran);
  if (matches(call, {"pw_start_collector", "(", "<word>", ")"}))
    return Use{Kind::Start, index, call[2].text};
  if (matches(call, {"pw_stop_collector", "(", "<word>", ")"}))
    return Use{Kind::Stop, index, call[2].text};
  if (fortran && matches(call, {"pw_new_collector", "(", "<string>", ",", "<word>", ")"}))
    return Use{Kind::Create, index, call[4].text, call[2].text};
  if (!fortran && isCreation(call))
    return Use{Kind::Create, index, call[0].text, call[4].text};
  if ((matches(call, {"<word>", "(", ")"}) || matches(call, {"<word>"})) &&
      hasAny(call, {"pw_print", "pw_print_table"}))
    return Use{Kind::Print, index};
  return std::nullopt;
}

/// Where the variables start, if this declares integers; or else 0.
size_t afterIntegerType(Tokens tokens, bool fortran) {
  if (!fortran) {
    size_t at = 0;
    while (at < tokens.size() && isOneOf(tokens[at].text, {"static", "const", "int", "auto"}))
      ++at;
    return hasAny(tokens.first(at), {"int", "auto"}) ? at : 0;
  }
  if (!startsWith(tokens, {"integer"}))
    return 0;
  if (auto colons = std::ranges::find(tokens, "::", &Token::text); colons != tokens.end())
    return colons - tokens.begin() + 1;
  if (startsWith(tokens, {"integer", "*", "<number>"}))
    return 3;
  return startsWith(tokens, {"integer", "("}) ? afterParentheses(tokens, 1) : 1;
}

bool isShared(const SourceFile &source, const Outline &outline, const Item &item, Tokens type) {
  if (item.block == none)
    return !source.isFortran() && (!hasAny(type, {"static"}) || isHeader(source.path));
  const Item &scope = outline.items[item.block];
  return scope.opens == Item::Opens::SharedScope &&
         !(startsWith(scope.tokens, {"module"}) && hasAny(type, {"private"}));
}

/// Returns how many collectors the declaration creates.
size_t addDeclarators(const SourceFile &source, const Outline &outline, Index index, Uses &found) {
  const Item &item = outline.items[index];
  Tokens tokens = item.tokens;
  size_t first = afterIntegerType(tokens, source.isFortran());
  if (first == 0 || item.opens != Item::Opens::Nothing || item.role != Item::Role::Statement)
    return 0;
  size_t created = 0;
  for (size_t begin = first, end = first; begin < tokens.size(); begin = ++end) {
    while (end < tokens.size() && tokens[end].text != ",")
      end = tokens[end].text == "(" ? afterParentheses(tokens, end) : end + 1;
    Tokens one = tokens.subspan(begin, end - begin);
    if (one.empty())
      continue;
    bool creates = isCreation(one) && item.standsAlone;
    bool plain = creates || matches(one, {"<word>"}) || matches(one, {"<word>", "=", "<number>"}) ||
                 matches(one, {"<word>", "=", "-", "<number>"});
    found.declarators.push_back({index, one[0].text, one[0].begin, one.back().end, plain,
                                 isShared(source, outline, item, tokens.first(first))});
    if (creates)
      found.uses.push_back({Kind::Create, index, one[0].text, one[4].text});
    created += creates;
  }
  return created;
}

bool namesCollectorCall(const Token &token) {
  return isOneOf(token.text, {"pw_new_collector", "pw_new_collector_fortran", "pw_start_collector",
                              "pw_stop_collector", "pw_get_time", "pw_get_time_fortran"});
}

} // namespace

Uses findUses(const SourceFile &source, const Outline &outline) {
  Uses found;
  for (Index index = 0; index < outline.items.size(); ++index) {
    const Item &item = outline.items[index];
    size_t created = addDeclarators(source, outline, index, found);
    std::optional<Use> call = recogniseCall(item.tokens, index, source.isFortran());
    if (isImport(item))
      // A renamed procedure would go unseen.
      found.uses.push_back({hasAny(item.tokens, {"=>"}) ? Kind::Other : Kind::Import, index});
    else if (call && item.standsAlone)
      found.uses.push_back(*call);
    else if (size_t(std::ranges::count_if(item.tokens, namesCollectorCall)) > created)
      found.uses.push_back({Kind::Other, index});
    else if (hasAny(item.tokens, {"pw_print", "pw_print_table"}))
      found.uses.push_back({Kind::OtherPrint, index});
  }
  return found;
}

} // namespace pragmeter::migrate
