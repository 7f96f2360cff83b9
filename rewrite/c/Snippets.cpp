#include "rewrite/c/Snippets.h"

#include "sites/directive/InlineText.h"

#include <fmt/format.h>

namespace pragmeter {
namespace {

constexpr const char *inlined =
    "static __inline__ __attribute__((__always_inline__, __unused__, __no_instrument_function__))";
// Compiles faster, since the early passes see no copies on every way out of a scope.
constexpr const char *inlinedLate =
    "static __inline__ __attribute__((__unused__, __no_instrument_function__))";

// Own names with asm labels, so that a program may include <pragmeter/abi.h> as well.
constexpr const char *interface = R"(__extension__ typedef unsigned long long __pragmeter_u64;
struct __pragmeter_site {{
  unsigned size, version; volatile unsigned off, index; unsigned kind, flags, line, depth;
  __pragmeter_u64 skip, id; const char *name, *file, *function; __pragmeter_u64 digest;
  const char *build;
}};
struct __pragmeter_frame {{ void *token; __pragmeter_u64 iterations, saved; }};
void *__pragmeter_start(void *, void *) __asm__("pragmeter_start") {api};
void __pragmeter_stop(void *) __asm__("pragmeter_stop") {api};
void __pragmeter_stop_loop(void *, __pragmeter_u64) __asm__("pragmeter_stop_loop") {api};
__pragmeter_u64 __pragmeter_work_begin(void *) __asm__("pragmeter_work_begin") {api};
void *__pragmeter_start_with_work(void *, void *, __pragmeter_u64, double, double)
  __asm__("pragmeter_start_with_work") {api};
void __pragmeter_add_work(void *, __pragmeter_u64, double, double)
  __asm__("pragmeter_add_work") {api};
int __pragmeter_thread(void) __asm__("omp_get_thread_num") {api};
{inlined} {constexpr} void __pragmeter_leave(struct __pragmeter_frame *__f) {{
  if (__f->token) {{ {unwinds}__pragmeter_stop(__f->token); }}
}}
{inlined} {constexpr} void __pragmeter_leave_loop(struct __pragmeter_frame *__f) {{
  if (__f->token) {{ {unwinds}__pragmeter_stop_loop(__f->token, __f->iterations); }}
}}
)";

constexpr const char *inlineHelpers =
    R"(void *__pragmeter_start_uncached(void *, void *, __pragmeter_u64)
  __asm__("pragmeter_start_uncached") {api};
{inlined} void *__pragmeter_start_inline(struct __pragmeter_site *__site, void *__frame) {{
  int __missed; void *__token; __pragmeter_u64 __a, __b, __c, __key = __site->index;
  __asm__ __volatile__ __inline__({start} : "=@ccnz"(__missed), "=&r"(__token), "=&r"(__a),
    "=&r"(__b), "=&r"(__c), "+&r"(__key) : "r"(__frame));
  return __builtin_expect(__missed, 0) ? __pragmeter_start_uncached(__site, __frame, __c) : __token;
}}
{inlined} void *__pragmeter_start_recursive(struct __pragmeter_site *__site, void *__frame) {{
  int __missed; __pragmeter_u64 __a, __b, __c;
  __asm__ __volatile__ __inline__({recur} : "=@ccnz"(__missed), "=&r"(__a), "=&r"(__b), "=&r"(__c)
    : "r"(__site->index), "r"(__frame));
  if (__builtin_expect(__missed, 0)) return __pragmeter_start_inline(__site, __frame);
  return {null};
}}
{inlinedLate} void __pragmeter_stop_inline(void *__token) {{
  int __missed; __pragmeter_u64 __a, __b;
  __asm__ __volatile__ __inline__({stop} : "=@ccnz"(__missed), "=&r"(__a), "=&r"(__b)
    : "r"(__token));
  if (__builtin_expect(__missed, 0)) {{ {unwinds}__pragmeter_stop(__token); }}
}}
{inlinedLate} void __pragmeter_stop_loop_inline(void *__token, __pragmeter_u64 __iterations) {{
  int __missed; __pragmeter_u64 __a, __b;
  __asm__ __volatile__ __inline__({stopLoop} : "=@ccnz"(__missed), "=&r"(__a), "=&r"(__b)
    : "r"(__token), "r"(__iterations));
  if (__builtin_expect(__missed, 0)) {{ {unwinds}__pragmeter_stop_loop(__token, __iterations); }}
}}
{inlined} {constexpr} void __pragmeter_leave_inline(struct __pragmeter_frame *__f) {{
  if (__builtin_expect(!!__f->token, 1)) {{ {unwinds}__pragmeter_stop_inline(__f->token); }}
}}
{inlined} {constexpr} void __pragmeter_leave_loop_inline(struct __pragmeter_frame *__f) {{
  if (__builtin_expect(!!__f->token, 1)) {{ {unwinds}__pragmeter_stop_loop_inline(__f->token, __f->iterations); }}
}}
)";

constexpr const char *cplusplusHelpers = R"(template <class __T>
{inlined} void __pragmeter_hold(const __T &__value) {{
  char __copy[sizeof(__T)];
  __builtin_memcpy(__copy, __builtin_addressof(__value), sizeof(__T));
  __asm__ __volatile__("" : : "m"(__copy));
}}
template <class __T> {inlined} {constexpr} __T __pragmeter_held(void *__token, __T __value) {{
  return __token ? __pragmeter_hold(__value) : void(), __value;
}}
)";

// A statement expression would end the launch's temporaries early, and cannot hold a pack.
constexpr const char *launchHelpers = R"(struct __pragmeter_launch {{
  void *__token;
  {member} __pragmeter_launch(__pragmeter_site *__site, void *__frame)
      : __token(__site->off ? nullptr : __pragmeter_start(__site, __frame)) {{}}
  {member} ~__pragmeter_launch() {{ if (__token) __pragmeter_stop(__token); }}
}};
struct __pragmeter_launched {{
  int __status;
  {member} __pragmeter_launched(__pragmeter_launch &&__open, int __result) : __status(__result) {{
    if (__open.__token) __pragmeter_stop(__open.__token);
    __open.__token = nullptr;
  }}
}};
template <class __T> static inline {member} __T __pragmeter_status(const __pragmeter_launched &__done) {{
  return static_cast<__T>(__done.__status);
}}
)";

std::string literal(const std::string &text) {
  std::string escaped = "\"";
  for (const unsigned char byte : text)
    if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\' || byte == '?')
      escaped += fmt::format("\\{:03o}", byte);
    else
      escaped += static_cast<char>(byte);
  return escaped + "\"";
}

/// Without prefixes, AT&T's syntax takes registers as -masm=intel prints them.
std::string inEitherSyntax(const std::string &assembly) {
  return literal("{|.att_syntax noprefix;}" + assembly + "{|;.intel_syntax noprefix}");
}

std::string converted(const Dialect &dialect, const char *type, const std::string &value) {
  return dialect.cplusplus ? fmt::format("static_cast<{}>(({}))", type, value)
                           : fmt::format("({})({})", type, value);
}

/// Both a start and a stop have it, because g++ may give a function's cold part a table of its own.
const char *unwinds(const Dialect &dialect) {
  return dialect.hasOwnPersonality ? "__pragmeter_unwinds(); " : "";
}

} // namespace

bool takesInlineCalls(const RealCompiler &compiler) {
  const auto has = [&](const char *macro) { return compiler.predefined.contains(macro); };
  // Other vendors' compilers say that they are gcc, too.
  return compiler.isGcc() && !has("__NVCOMPILER") && !has("__INTEL_COMPILER") && !has("_CRAYC") &&
         std::strtol(compiler.predefined.at("__GNUC__").c_str(), nullptr, 10) >= 9 &&
         has("__x86_64__") && has("__LP64__") && has("__OPTIMIZE__") && !has("__OPTIMIZE_SIZE__");
}

std::string prelude(const Dialect &dialect) {
  // Binding at the first call takes kilobytes of what may be a small stack.
  const std::string api =
      fmt::format(R"(__attribute__((__nothrow__, __visibility__("default"){})))",
                  dialect.hasNoPlt ? ", __noplt__" : "");
  const auto fill = [&](const char *text) {
    return fmt::format(fmt::runtime(text), fmt::arg("inlined", inlined), fmt::arg("api", api),
                       fmt::arg("null", dialect.hasBraceLists ? "nullptr" : "0"),
                       fmt::arg("recur", inEitherSyntax(inlineRecursion(AsmSyntax::Gcc))),
                       fmt::arg("inlinedLate", inlinedLate), fmt::arg("unwinds", unwinds(dialect)),
                       fmt::arg("start", inEitherSyntax(inlineStart(AsmSyntax::Gcc))),
                       fmt::arg("stop", inEitherSyntax(inlineStop(AsmSyntax::Gcc, false))),
                       fmt::arg("stopLoop", inEitherSyntax(inlineStop(AsmSyntax::Gcc, true))),
                       fmt::arg("constexpr", dialect.hasLoopsInConstexpr ? "constexpr" : ""));
  };
  return fill(interface) + (dialect.takesInlineCalls ? fill(inlineHelpers) : "") +
         (dialect.cplusplus ? fill(cplusplusHelpers) : "");
}

std::string launchPrelude(const Dialect &dialect) {
  constexpr const char *member = "__attribute__((__always_inline__, __no_instrument_function__))";
  return dialect.hasBraceLists ? fmt::format(launchHelpers, fmt::arg("member", member)) : "";
}

std::string Snippets::name(const char *role) const {
  return fmt::format("__pragmeter_{}_{}", role, number);
}

std::string Snippets::siteDefinition(const std::string &build) const {
  const Site &site = plan.site;
  // Only the real compiler knows a template's instances. It names each in a local type's name.
  const bool namesInstance = plan.hasInstances && site.pragma->name.empty() &&
                             site.kind != PRAGMETER_SITE_ADD && site.kind != PRAGMETER_SITE_LAUNCH;
  return fmt::format(
      "{}{} struct __pragmeter_site *{}(void) {{\n"
      "  __extension__ static struct __pragmeter_site __site = {{sizeof(struct __pragmeter_site), "
      "{}, 0, 0, {}, {}, {}, {}, {}, {:#x}ULL, {}, {}, {}, {:#x}ULL, {}}};\n  return "
      "&__site;\n}}\n",
      plan.hasInstances ? "template <class __Tag, __pragmeter_u64 __skip> " : "", inlined,
      name("site"), PRAGMETER_ABI_VERSION, static_cast<int>(site.kind),
      site.flags | (namesInstance ? PRAGMETER_SITE_INSTANCE : 0), site.line, site.depth,
      plan.hasInstances ? "__skip" : fmt::format("{}ULL", site.skip), site.id, literal(site.name),
      literal(site.file), namesInstance ? "__PRETTY_FUNCTION__" : literal(site.function),
      site.digest, literal(build));
}

std::string Snippets::localTag() const {
  return plan.hasInstances ? fmt::format("struct {} {{}}; ", name("tag")) : "";
}

std::string Snippets::site() const {
  if (!plan.hasInstances)
    return name("site") + "()";
  return fmt::format("{}<{}, ({})>()", name("site"), name("tag"),
                     plan.site.pragma->skipText.empty() ? std::to_string(plan.site.skip)
                                                        : plan.site.pragma->skipText);
}

std::string Snippets::isOn() const {
  return (plan.isConstexpr ? "!__builtin_is_constant_evaluated() && " : "") +
         (isInlined() ? "__builtin_expect(!" + site() + "->off, 1)" : "!" + site() + "->off");
}

std::string Snippets::amounts() const {
  const auto amount = [&](const std::string &clause) {
    if (clause.empty())
      return std::string("0.0");
    return (plan.site.sharesWork ? "__pragmeter_thread() ? 0.0 : " : "") +
           converted(dialect, "double", clause);
  };
  return amount(plan.site.pragma->flopsText) + ", " + amount(plan.site.pragma->bytesText);
}

bool Snippets::isInlined() const {
  return dialect.takesInlineCalls && PRAGMETER_IS_INLINED(plan.site.flags);
}

std::string Snippets::leave() const {
  return fmt::format("__pragmeter_leave{}{}", plan.loops ? "_loop" : "",
                     isInlined() ? "_inline" : "");
}

std::string Snippets::token() const { return name("frame") + ".token"; }

std::string Snippets::declaration() const {
  const std::string counter = plan.reduces || (plan.loops && plan.site.callsSetjmp)
                                  ? fmt::format("{}__pragmeter_u64 {} = 0; ",
                                                plan.reduces ? "" : "volatile ", name("count"))
                                  : "";
  return fmt::format(
      "{}{}struct __pragmeter_frame {} __attribute__((__cleanup__({}))) = {{{}, 0, 0}};",
      localTag(), counter, name("frame"), leave(), dialect.hasLoopsInConstexpr ? "nullptr" : "0");
}

std::string Snippets::frame() const {
  return dialect.hasX86Frames
             ? converted(dialect, "void **", "__builtin_dwarf_cfa()") + " - 1"
             : converted(dialect, "void **", "__builtin_frame_address(0)") + " + 1";
}

std::string Snippets::start() const {
  if (plan.site.pragma->flopsText.empty() && plan.site.pragma->bytesText.empty())
    return fmt::format("if ({}) {{ {}{} = __pragmeter_start{}({}, {}); }}", isOn(),
                       unwinds(dialect), token(),
                       !isInlined()                                    ? ""
                       : plan.site.flags & PRAGMETER_SITE_CALLS_ITSELF ? "_recursive"
                                                                       : "_inline",
                       site(), frame());
  return fmt::format("if ({0} && ({1}.saved = __pragmeter_work_begin({2})) != 0) "
                     "{{ {5}{1}.token = __pragmeter_start_with_work({2}, {3}, {1}.saved, {4}); }}",
                     isOn(), name("frame"), site(), frame(), amounts(), unwinds(dialect));
}

std::string Snippets::stop() const {
  return fmt::format("{}(&{}); {} = 0;", leave(), name("frame"), token());
}

std::string Snippets::add() const {
  return fmt::format("{{ {0}if ({1}) {{ __pragmeter_u64 {2} = __pragmeter_work_begin({3}); "
                     "if ({2}) __pragmeter_add_work({3}, {2}, {4}); }} }}",
                     localTag(), isOn(), name("saved"), site(), amounts());
}

std::string Snippets::asDeclaration(const std::string &statement, const char *role) const {
  if (dialect.cplusplus)
    return statement;
  return fmt::format("int {} __attribute__((__unused__)) = __extension__({{ {} 0; }});", name(role),
                     statement);
}

std::string Snippets::countIteration() const {
  if (plan.reduces)
    return "++" + name("count") + ";";
  if (plan.site.callsSetjmp) // longjmp would restore a register to an older count.
    return fmt::format("{0} = {0} + 1; {1}", name("count"), handOverIterations());
  return "++" + name("frame") + ".iterations;";
}

std::string Snippets::reductionClause() const { return "reduction(+ : " + name("count") + ")"; }

std::string Snippets::handOverIterations() const {
  return fmt::format("{}.iterations = {};", name("frame"), name("count"));
}

std::string Snippets::holdResults() const {
  std::string uses;
  for (const std::string &result : plan.results)
    uses += dialect.cplusplus
                ? fmt::format("__pragmeter_hold({}); ", result)
                : fmt::format("{{ __typeof__({0}) __pragmeter_copy = {0}; "
                              "__asm__ __volatile__(\"\" : : \"m\"(__pragmeter_copy)); }} ",
                              result);
  return uses.empty() ? "" : fmt::format("if ({}) {{ {}}} ", token(), uses);
}

std::pair<std::string, std::string> Snippets::aroundLaunch() const {
  if (!dialect.hasBraceLists || plan.site.isChosen())
    return {fmt::format("__extension__({{ {} {}", declaration(), start()), "; })"};
  const LaunchFunction *function = plan.site.candidate.function;
  const char *type = !function ? "void" : function->isDriver() ? "::CUresult" : "::cudaError_t";
  return {fmt::format("__pragmeter_status< {}>(__pragmeter_launched{{__pragmeter_launch({}, {}), (",
                      type, site(), frame()),
          function ? ")})" : ", 0)})"};
}

std::pair<std::string, std::string> Snippets::aroundReturned() const {
  if (dialect.cplusplus)
    return {fmt::format("__pragmeter_held({}, (", token()), "))"};
  return {fmt::format("__extension__({{ __auto_type {} = ((void)0,", name("value")),
          fmt::format("); if ({0}) __asm__ __volatile__(\"\" : : \"m\"({1})); {1}; }})", token(),
                      name("value"))};
}

} // namespace pragmeter
