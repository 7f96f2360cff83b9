// The exit statuses of both rewriters.
#pragma once

namespace pragmeter {

struct RewriterStatus {
  static constexpr int done = 0;
  static constexpr int badDirective = 1;
  static constexpr int badUsage = 2;
  static constexpr int unparsed = 3;
};

} // namespace pragmeter
