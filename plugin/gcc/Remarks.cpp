#include "plugin/gcc/Remarks.h"

namespace pragmeter::gcc {
namespace {

/// "FILE:LINE:COLUMN: KIND: TEXT", and any lines that continue it.
struct Message {
  std::string whole, place;
  dump_flags_t kind;
  dump_flags_t priority; ///< Internal ones are indented.
};

std::vector<Message> messagesIn(std::string_view text) {
  static const std::pair<std::string_view, dump_flags_t> kinds[] = {
      {": missed: ", MSG_MISSED_OPTIMIZATION},
      {": optimized: ", MSG_OPTIMIZED_LOCATIONS},
      {": note: ", MSG_NOTE}};
  std::vector<Message> messages;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    for (const auto &[label, kind] : kinds)
      if (const size_t at = line.find(label); at != std::string_view::npos) {
        const bool isInternal = startsWithAny(line.substr(at + label.size()), {" "});
        messages.push_back({"", std::string(line.substr(0, at)), kind,
                            isInternal ? MSG_PRIORITY_INTERNALS : MSG_PRIORITY_USER_FACING});
        break;
      }
    if (!messages.empty())
      messages.back().whole += line;
  }
  return messages;
}

} // namespace

void Remarks::listen(opt_pass *vectoriser) {
  FILE *stream = open_memstream(&text, &size);
  if (!stream)
    return;
  dump = g->get_dumps()->get_dump_file_info(vectoriser->static_pass_number);
  asked = *dump;
  // The message meant for users is about the last vector size that was tried, and so is nearly
  // always "no vectype". The cause is among the internal ones.
  dump->alt_flags |= MSG_MISSED_OPTIMIZATION | MSG_OPTIMIZED_LOCATIONS | MSG_ALL_PRIORITIES;
  dump->alt_filename = "pragmeter";
  dump->alt_state = 1;
  dump->alt_stream = stream; // GCC closes it after the pass.
}

void Remarks::forward(const std::string &message) const {
  const std::string_view name = asked.alt_filename;
  FILE *standard = isOneOf(name, {"stdout", "-"}) ? stdout : name == "stderr" ? stderr : nullptr;
  FILE *stream = standard ? standard : fopen(asked.alt_filename, "a");
  if (stream)
    fputs(message.c_str(), stream);
  if (stream && !standard)
    fclose(stream);
}

std::map<std::string, std::string> Remarks::finish() {
  dump->alt_flags = asked.alt_flags;
  dump->alt_filename = asked.alt_filename;
  dump->alt_state = asked.alt_state;
  dump = nullptr;
  std::map<std::string, std::string> left;
  std::string ofLoop, forUser;
  for (const Message &message : messagesIn({text, size})) {
    if (asked.alt_state && (asked.alt_flags & message.kind) && (asked.alt_flags & message.priority))
      forUser += message.whole;
    if (message.kind == MSG_OPTIMIZED_LOCATIONS)
      ofLoop.clear();
    else if (containsAny(message.whole, {"couldn't vectorize loop"}))
      left[message.place] = std::exchange(ofLoop, {});
    else if (message.kind == MSG_MISSED_OPTIMIZATION && message.priority == MSG_PRIORITY_INTERNALS)
      ofLoop += message.whole;
  }
  XDELETEVEC(text);
  if (!forUser.empty())
    forward(forUser);
  return left;
}

} // namespace pragmeter::gcc
