#include "rewrite/c/parse/Respelling.h"

#include "rewrite/c/parse/Branches.h"
#include "support/commands/Files.h"
#include "support/commands/Strings.h"

#include <filesystem>
#include <iconv.h>

namespace pragmeter {
namespace {

/// Returns false, and leaves `text` as it is, if it cannot.
bool convertToUtf8(std::string &text, const std::string &charset) {
  iconv_t converter = iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1)
    return false;
  constexpr size_t longestCharacter = 4;
  std::string converted(text.size() * longestCharacter, '\0');
  char *from = text.data(), *to = converted.data();
  size_t unread = text.size(), room = converted.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread == 0)
    text.assign(converted.data(), to);
  return unread == 0;
}

} // namespace

std::map<std::string, std::string> respellForClang(const RealCompiler &real,
                                                   const std::vector<std::string> &flags) {
  std::string charset;
  for (std::string_view flag : flags)
    if (support::consume(flag, "-finput-charset="))
      charset = flag;

  // One file may have been included by several names.
  std::map<std::filesystem::path, std::pair<std::string, std::vector<Inclusion>>> files;
  for (const auto &[name, inclusions] : real.inclusions)
    if (std::error_code absent; std::filesystem::is_regular_file(name, absent)) {
      auto &[anyName, all] = files[std::filesystem::canonical(name)];
      anyName = name;
      all.insert(all.end(), inclusions.begin(), inclusions.end());
    }

  std::map<std::string, std::string> respelt;
  for (const auto &[path, file] : files) {
    std::string text = support::readFile(path).value_or("");
    const bool isConverted = !charset.empty() && convertToUtf8(text, charset);
    // Without -dD there are no predefined macros, and a branch of definitions leaves no trace.
    if ((!real.predefined.empty() && settleBranches(text, file.second)) || isConverted)
      respelt.emplace(file.first, std::move(text));
  }
  return respelt;
}

} // namespace pragmeter
