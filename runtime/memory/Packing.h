// Turns a struct of strings, vectors and optionals into bytes and back. Both ends are one build of
// the runtime, so there is no format to keep, and a new member needs no change here.
#pragma once

#include "runtime/memory/View.h"

#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace pragmeter {
namespace packing {

struct AnyMember {
  template <typename T> operator T() const &;
};

template <typename T, typename... Members> constexpr size_t countMembers() {
  if constexpr (requires { T{Members{}..., AnyMember{}}; })
    return countMembers<T, Members..., AnyMember>();
  else
    return sizeof...(Members);
}

/// A struct with constructors must state its own. A wrong one does not compile.
template <typename T> constexpr size_t memberCount = countMembers<T>();

// A structured binding for each number of members, which the length of its list of names gives.
#define PRAGMETER_BIND(...)                                                                        \
  if constexpr (3 * memberCount<std::remove_const_t<T>> == sizeof(#__VA_ARGS__) + 1) {             \
    auto &[__VA_ARGS__] = value;                                                                   \
    archive(__VA_ARGS__);                                                                          \
  } else
// clang-format off
#define PRAGMETER_BIND_4(...)                                                                      \
  PRAGMETER_BIND(__VA_ARGS__)                                                                      \
  PRAGMETER_BIND(__VA_ARGS__, X)                                                                   \
  PRAGMETER_BIND(__VA_ARGS__, X, Y) PRAGMETER_BIND(__VA_ARGS__, X, Y, Z)
#define PRAGMETER_BIND_16(...)                                                                     \
  PRAGMETER_BIND_4(__VA_ARGS__)                                                                    \
  PRAGMETER_BIND_4(__VA_ARGS__, A, B, C, D)                                                        \
  PRAGMETER_BIND_4(__VA_ARGS__, A, B, C, D, E, F, G, H)                                            \
  PRAGMETER_BIND_4(__VA_ARGS__, A, B, C, D, E, F, G, H, I, J, K, L)
// clang-format on

// NOLINTBEGIN(readability-identifier-naming,readability-function-*)
template <typename T, typename Archive> void passMembers(T &value, Archive &archive) {
  PRAGMETER_BIND_16(a)
  PRAGMETER_BIND_16(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  static_assert(!sizeof(T), "too many members");
}
// NOLINTEND(readability-identifier-naming,readability-function-*)
#undef PRAGMETER_BIND_16
#undef PRAGMETER_BIND_4
#undef PRAGMETER_BIND

/// Writes to a std::string, or reads from a std::string_view.
template <typename Bytes> struct Archive {
  static constexpr bool reads = std::is_same_v<Bytes, std::string_view>;
  Bytes bytes;

  template <typename... T> void operator()(T &...values) { (pass(values), ...); }

  template <typename T> void pass(T &value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      copy(&value, sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
      bool has = value.has_value();
      pass(has);
      if constexpr (reads)
        has ? void(value.emplace()) : value.reset();
      if (has)
        pass(*value);
    } else if constexpr (requires { value.capacity(); }) {
      size_t count = value.size();
      pass(count);
      if constexpr (reads)
        value.resize(count <= bytes.size() ? count : throw DamagedFigures());
      for (auto &element : value)
        pass(element);
    } else {
      passMembers(value, *this);
    }
  }

  template <typename T> void copy(T *value, size_t count) {
    if constexpr (reads) {
      if (count > bytes.size())
        throw DamagedFigures();
      memcpy(static_cast<void *>(value), bytes.data(), count);
      bytes.remove_prefix(count);
    } else {
      bytes.append(reinterpret_cast<const char *>(value), count);
    }
  }
};

} // namespace packing

template <typename T> std::string pack(const T &value) {
  packing::Archive<std::string> archive;
  archive(value);
  return std::move(archive.bytes);
}

template <typename T> T unpack(std::string_view bytes) {
  T value;
  packing::Archive<std::string_view>{bytes}(value);
  return value;
}

} // namespace pragmeter
