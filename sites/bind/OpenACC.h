// What an OpenACC construct means for the regions around and inside it.
#pragma once

namespace clang {
class Stmt;
}

namespace pragmeter {

struct OpenACC {
  const char *name = nullptr; ///< Set for a compute or data construct, which --auto measures.
  bool isOnDevice = false;    ///< Its statement is device code.
  bool isLoop = false;
  bool holdsTight = false; ///< Nothing may come between it and its statement.
};

/// All unset for any other statement, and for null.
OpenACC asOpenACC(const clang::Stmt *statement);

} // namespace pragmeter
