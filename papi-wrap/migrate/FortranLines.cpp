#include "papi-wrap/migrate/FortranLines.h"

#include "rewrite/source/Lines.h"

#include <algorithm>
#include <cctype>

namespace pragmeter::migrate {
namespace {

using Kind = FortranStatement::Kind;
constexpr size_t npos = std::string_view::npos;

/// What a line holds, and in which of its columns.
struct Field {
  Kind kind = Kind::Code;
  size_t begin = 0;
  size_t end = 0;
  bool continues = false;
  size_t labelEnd = 0; ///< In fixed form, a label may come before `begin`.
};

/// Lines may be long, by a compiler option. Only a card's sequence number is dropped.
std::string_view withoutCardNumber(std::string_view line) {
  constexpr size_t lastColumn = 72, cardColumns = 80;
  const bool numbered = line.size() == cardColumns && support::isDigit(line.back()) &&
                        std::ranges::all_of(line.substr(lastColumn), [](unsigned char c) {
                          return std::isalnum(c) || c == ' ';
                        });
  return numbered ? line.substr(0, lastColumn) : line;
}

/// Empty for a plain comment.
std::optional<Field> fieldOf(std::string_view line, const fortran::Dialect &dialect) {
  constexpr size_t markColumn = 5;
  Field field{Kind::Code, 0, line.size()};
  if (fortran::revealCode(std::string(line), dialect) != line)
    field = {Kind::Conditional, line.find('$') + 1, line.size()};
  for (const auto &[sentinel, kind] :
       {std::pair("$meter", Kind::Meter), {"$omp", Kind::Parallel}, {"$acc", Kind::Parallel}})
    if (const auto rest = fortran::afterSentinel(line, sentinel, dialect))
      field = {kind, size_t(rest->data() - line.data()), line.size()};
  if (field.kind == Kind::Code && fortran::isComment(line, dialect))
    return std::nullopt;
  if (!dialect.fixedForm || field.kind == Kind::Meter)
    return field;
  size_t tab = line.substr(0, markColumn + 1).find('\t');
  size_t mark = tab == npos ? markColumn : tab + 1;
  char marker = mark < line.size() ? line[mark] : ' ';
  field.continues = tab == npos ? marker != ' ' && marker != '0' : marker >= '1' && marker <= '9';
  field.begin = std::min(field.end, tab == npos || field.continues ? mark + 1 : mark);
  field.labelEnd = field.continues ? 0 : std::min(mark, field.end);
  return field;
}

class Joiner {
public:
  Joiner(const SourceFile &source, Comments &comments) : source(source), comments(comments) {}

  std::vector<FortranStatement> join() && {
    for (line = 0; line < source.lineCount(); ++line) {
      std::string_view text = source.line(line);
      size_t first = text.find_first_not_of(" \t\f");
      if (first == npos)
        continue;
      if (text[first] == '#' && (isFree() || first != 5))
        addPreprocessorLine();
      else if (auto field = fieldOf(isFree() ? text : withoutCardNumber(text), dialect))
        addField(text, *field);
      else if (!isBlank(isFree() ? text : withoutCardNumber(text)))
        addComment(first);
    }
    std::erase_if(statements, [](const auto &statement) { return isBlank(statement.joined.text); });
    return std::move(statements);
  }

private:
  bool isFree() const { return source.language == Language::FreeFortran; }

  void begin(Kind kind) {
    current = statements.size();
    statements.emplace_back().kind = kind;
    quote = 0;
  }

  /// From this column of the current line to its end.
  void addComment(size_t column) {
    const size_t start = source.startOf(line);
    comments.push_back({start + column, start + source.line(line).size()});
  }

  /// It takes C's comments. Unless it has an expression or a macro's text, it takes Fortran's too.
  void addPreprocessorLine() {
    FortranStatement &statement = statements.emplace_back();
    statement.kind = Kind::Preprocessor;
    size_t at = source.startOf(line);
    const size_t known = comments.size();
    Joined &joined = statement.joined = takeCLine(source.text, at, comments);
    line = source.lineOf(std::min(at, source.text.size()) - 1);
    const size_t mark = joined.text.find('!');
    const std::vector<Token> tokens = tokenise(joined, true);
    if (mark == npos || tokens.size() < 2 ||
        !isOneOf(tokens[1].text, {"ifdef", "ifndef", "else", "endif", "include"}))
      return;
    while (comments.size() > known && comments.back().begin > joined.offsets[mark])
      comments.pop_back();
    comments.push_back({joined.offsets[mark], source.startOf(line) + source.line(line).size()});
    joined.text.resize(mark);
  }

  void addField(std::string_view text, Field field) {
    size_t offset = source.startOf(line);
    if (current != npos && (isFree() ? awaitsMore : field.continues)) {
      statements[current].sharesLines |=
          current + 1 != statements.size() || statements[current].kind != field.kind;
      size_t first = text.find_first_not_of(" \t", field.begin);
      if (isFree() && first != npos && text[first] == '&')
        field.begin = first + 1;
      else if (isFree())
        statements[current].joined.add(' ', offset);
    } else {
      begin(field.kind);
      for (size_t i = 0; i < field.labelEnd; ++i)
        if (std::isdigit(static_cast<unsigned char>(text[i])))
          statements[current].joined.add(text[i], offset + i);
      statements[current].joined.add(' ', offset);
    }
    addCharacters(text.substr(0, field.end), field);
  }

  void addCharacters(std::string_view text, const Field &field) {
    awaitsMore = false;
    for (size_t i = field.begin; i < text.size(); ++i) {
      char c = text[i];
      size_t next = text.find_first_not_of(" \t", i + 1);
      bool endsLine = next == npos || (!quote && text[next] == '!');
      if (c == '&' && isFree() && endsLine) {
        awaitsMore = true;
        return next == npos ? void() : addComment(next);
      }
      if (c == '!' && !quote)
        return addComment(i);
      if (c == ';' && !quote) {
        if (!endsLine) {
          statements[current].sharesLines = true;
          begin(field.kind);
          statements[current].sharesLines = true;
        }
        continue;
      }
      if (c == quote)
        quote = 0;
      else if (!quote && (c == '"' || c == '\''))
        quote = c;
      statements[current].joined.add(c, source.startOf(line) + i);
    }
  }

  const SourceFile &source;
  Comments &comments;
  const fortran::Dialect dialect{.fixedForm = !isFree(), .openmp = true};
  std::vector<FortranStatement> statements;
  size_t line = 0;
  size_t current = npos; ///< The statement that a continuation line would join.
  bool awaitsMore = false;
  char quote = 0;
};

} // namespace

std::vector<FortranStatement> joinFortranLines(const SourceFile &source, Comments &comments) {
  return Joiner(source, comments).join();
}

} // namespace pragmeter::migrate
