#include "papi-wrap/migrate/Migration.h"
#include "support/InputError.h"
#include "support/Text.h"
#include "support/Units.h"
#include "support/commands/Terminal.h"
#include "tools/pragmeter/Commands.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>
#include <unistd.h>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;

migrate::SourceFile load(const std::string &path) {
  std::error_code error;
  std::string text(fs::is_regular_file(path, error) ? fs::file_size(path) : 0, '\0');
  if (error || !fs::is_regular_file(path))
    throw InputError(path + " cannot be read: " + (error ? error.message() : "it is not a file"));
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text)))
    throw InputError(path + " cannot be read: " + std::strerror(errno));
  auto language = migrate::languageOf(path);
  if (!language)
    throw InputError(path + " does not have the suffix of a C, C++ or Fortran file");
  if (text.find('\0') != std::string::npos)
    throw InputError(path + " is binary or UTF-16; save it as UTF-8");
  if (text.find('\r') < text.find('\n') - 1)
    throw InputError(path + " ends lines with a bare CR; save it with LF or CRLF");
  return {path, *language, std::move(text)};
}

/// The file holds the old text or the new, whatever goes wrong.
void replaceFile(const std::string &path, const std::string &text) {
  fs::path target = fs::canonical(path);
  std::string temporary = target.string() + ".XXXXXX";
  int descriptor = ::mkstemp(temporary.data());
  std::FILE *file = descriptor < 0 ? nullptr : ::fdopen(descriptor, "w");
  bool written = file && std::fwrite(text.data(), 1, text.size(), file) == text.size();
  std::error_code error;
  if (!file || std::fclose(file) != 0 || !written)
    error.assign(errno, std::generic_category());
  if (!error)
    fs::permissions(temporary, fs::status(target).permissions(), error);
  if (!error)
    fs::rename(temporary, target, error);
  if (!error)
    return;
  if (descriptor >= 0)
    ::unlink(temporary.c_str());
  throw InputError(path + " is unchanged, as it cannot be written: " + error.message());
}

} // namespace

int migrateCommand(const MigrateOptions &options) {
  std::vector<migrate::SourceFile> sources;
  std::set<fs::path> seen;
  for (const std::string &path : options.files)
    if (migrate::SourceFile source = load(path); seen.insert(fs::canonical(path)).second)
      sources.push_back(std::move(source));

  std::vector<migrate::Migration> migrations = migrate::migrate(sources);
  for (size_t i = 0; options.inPlace && i < sources.size(); ++i)
    if (!migrations[i].edits.empty() && ::access(sources[i].path.c_str(), W_OK) != 0)
      throw InputError(sources[i].path + " is not writable, so no file was changed");

  size_t converted = 0, left = 0;
  for (size_t i = 0; i < sources.size(); ++i) {
    const migrate::Migration &migration = migrations[i];
    if (!options.inPlace)
      std::fputs(unifiedDiff(sources[i], migration.edits).c_str(), stdout);
    else if (!migration.edits.empty())
      replaceFile(sources[i].path, editedText(sources[i], migration.edits));
    std::fflush(stdout);
    for (const auto &[line, text] : migration.remarks) {
      size_t shown = options.inPlace ? migrate::editedLine(migration.edits, line) : line;
      std::fprintf(stderr, "%s:%zu: %s\n", printable(sources[i].path).c_str(), shown + 1,
                   printable(text).c_str());
    }
    converted += migration.converted;
    left += migration.left;
  }
  complain(showCountOf(converted, "collector", "collectors") +
           (options.inPlace ? " converted, " : " to convert with --in-place, ") + showCount(left) +
           " left");
  return 0;
}

} // namespace pragmeter
