// pragmeter_begin and pragmeter_end for Fortran, as external procedures that need no module.
#include "runtime/entry/BeginEnd.h"

using namespace pragmeter;

extern "C" {

/// gfortran and Flang pass the length last.
PRAGMETER_API void pragmeter_f_begin_(const char *name, size_t length) noexcept {
  constexpr std::string_view blanks = "        ";
  std::string_view text(name, name ? length : 0);
  while (text.ends_with(blanks))
    text.remove_suffix(blanks.size());
  while (text.ends_with(' '))
    text.remove_suffix(1);
  // Some programs append c_null_char out of habit.
  if (text.ends_with('\0'))
    text.remove_suffix(1);
  beginNamed(publicOpener, text.substr(0, longestName + 1));
}

PRAGMETER_API void pragmeter_end_() noexcept { endNamed(publicOpener.id); }

// Compilers and their flags end a name in no underscore, one or two. With none, pragmeter_begin is
// C's, which takes no length, so the module calls pragmeter_f_begin.
#define PRAGMETER_ALIAS(name, of) [[gnu::alias(#of)]] PRAGMETER_API decltype(of) name
PRAGMETER_ALIAS(pragmeter_f_begin, pragmeter_f_begin_);
PRAGMETER_ALIAS(pragmeter_f_begin__, pragmeter_f_begin_);
PRAGMETER_ALIAS(pragmeter_begin_, pragmeter_f_begin_);
PRAGMETER_ALIAS(pragmeter_begin__, pragmeter_f_begin_);
PRAGMETER_ALIAS(pragmeter_end__, pragmeter_end_);

} // extern "C"
