#include "support/commands/Files.h"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace pragmeter::support {
namespace {

void write(const std::string &path, std::string_view text, std::ios::openmode mode) {
  if (!(std::ofstream(path, std::ios::binary | mode) << text).flush())
    throw std::runtime_error("cannot write " + path + "; set TMPDIR to a place with room");
}

} // namespace

std::optional<std::string> readFile(const std::string &path) {
  std::error_code ignored;
  std::ifstream stream(path, std::ios::binary);
  if (!stream || std::filesystem::is_directory(path, ignored))
    return std::nullopt;
  std::ostringstream text;
  text << stream.rdbuf();
  return std::move(text).str();
}

void writeFile(const std::string &path, std::string_view text) {
  write(path, text, std::ios::trunc);
}

void appendToFile(const std::string &path, std::string_view text) {
  write(path, text, std::ios::app);
}

} // namespace pragmeter::support
