#include "tools/kernel/BuildDirectory.h"

#include "support/InputError.h"
#include "support/commands/Files.h"
#include "support/commands/Strings.h"

#include <algorithm>
#include <cstdio>

namespace pragmeter::kernel {
namespace {

namespace fs = std::filesystem;

std::string freshName(std::string kernel) {
  std::ranges::replace_if(kernel, [](unsigned char c) { return !std::isalnum(c); }, '_');
  std::string name = kernel + "-kernel";
  for (unsigned number = 2; fs::exists(fs::symlink_status(name)); ++number)
    name = kernel + "-kernel-" + std::to_string(number);
  return name;
}

std::string forShell(const std::string &word) {
  const auto isPlain = [](unsigned char c) {
    return std::isalnum(c) || std::string_view("-_=+,./:").find(char(c)) != std::string_view::npos;
  };
  const bool needsQuotes = word.empty() || !std::ranges::all_of(word, isPlain);
  return needsQuotes ? "'" + support::replaced(word, '\'', "'\\''") + "'" : word;
}

} // namespace

BuildDirectory::BuildDirectory(const Options &options) {
  if (options.keep) {
    kept = options.keep->empty() ? freshName(options.name) : *options.keep;
    std::error_code error;
    if (!fs::create_directories(kept, error) && (error || !fs::is_empty(kept)))
      throw InputError("cannot keep the programs in " + kept + ": " +
                       (error ? error.message() : "it is not empty") + "; name a new directory");
    root = fs::canonical(kept);
  } else {
    root = scratch.emplace().path();
  }
  fs::permissions(write("build.sh", "#!/bin/sh\n# Builds the programs again.\nset -e\n"
                                    "here=$(cd \"$(dirname \"$0\")\" && pwd)\ncd " +
                                        forShell(fs::current_path()) + "\n"),
                  fs::perms::owner_exec, fs::perm_options::add);
}

std::string BuildDirectory::write(const std::string &file, std::string_view text) const {
  support::writeFile(path(file), text);
  return path(file);
}

std::string BuildDirectory::build(const Words &command, const std::string &what) const {
  const std::string inside = path("");
  std::string line;
  for (const std::string &word : command) {
    line += line.empty() ? "" : " ";
    line += word.starts_with(inside) ? "\"$here\"/" + forShell(word.substr(inside.size()))
                                     : forShell(word);
  }
  support::appendToFile(path("build.sh"), line + "\n");

  const std::string log = path("compiler.log");
  const int status = run(command, {.errors = log});
  const std::string said = support::readFile(log).value_or("");
  fs::remove(log);
  if (status) {
    std::fputs(said.c_str(), stderr);
    throw InputError("cannot build " + what +
                     "; give its flags, and any other sources and libraries, after '--'");
  }
  return said;
}

} // namespace pragmeter::kernel
