// The floor for merging: reads each file of a directory and parses it, and does nothing else.
#include <cstdio>
#include <filesystem>
#include <simdjson.h>

int main(int argc, char **argv) try {
  if (argc != 2)
    return 2;
  simdjson::dom::parser parser;
  for (const auto &entry : std::filesystem::directory_iterator(argv[1]))
    if (parser.load(entry.path().string()).error())
      return 1;
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
