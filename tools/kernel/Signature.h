// What a kernel takes and returns, as far as it matters for making up its data.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pragmeter::kernel {

struct NumberType {
  enum Kind { Signed, Unsigned, Boolean, Floating } kind;
  unsigned bytes;

  bool isWhole() const { return kind != Floating; }
};

/// `count` numbers in a row, inside an element.
struct Member {
  std::string path; ///< Such as ".position.x"; empty if the element is a number.
  NumberType type;
  size_t offset = 0, count = 1;
};

struct Parameter {
  enum Passing { Value, Pointer, Reference, Result } passing = Value;
  std::string name;
  std::string place;    ///< FILE:LINE
  std::string written;  ///< The type, for people.
  std::string spelling; ///< The type for a variable that is passed as this parameter.
  bool isConst = false; ///< Of what it points or refers to.
  size_t elementBytes = 0;
  std::vector<Member> members = {};
  std::string declaredSize = {}; ///< From `double u[n][5]`, as --size would give it.
};

enum class Language { C, Cxx, Cuda };

struct Signature {
  std::string file, name;
  Language language = Language::C;
  std::vector<Parameter> parameters; ///< The result, if there is one, comes last.
  std::optional<std::string> entry;  ///< The mangled name, for a __global__ function only.
};

Language languageOf(const std::string &file, const std::vector<std::string> &flags);

/// Asks Clang. `name` is an expression such as `ns::axpy<float>`. Throws InputError.
Signature readSignature(const std::string &file, const std::string &name,
                        const std::vector<std::string> &flags);

} // namespace pragmeter::kernel
