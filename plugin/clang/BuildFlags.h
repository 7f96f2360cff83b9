// What a compilation records of itself.
#pragma once

#include <string>

namespace clang {
class CompilerInstance;
}

namespace pragmeter {

/// The text of pragmeter_site::build. A plugin never sees the driver's arguments, so these are
/// flags that give the options in force.
std::string buildRecordOf(clang::CompilerInstance &compiler);

} // namespace pragmeter
