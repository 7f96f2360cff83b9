#include "sites/precision/Promotions.h"

#include "sites/precision/MathNames.h"

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Lex/Lexer.h>

using namespace clang;

namespace pragmeter {
namespace {

bool is(const Expr *value, BuiltinType::Kind kind) {
  return value->getType()->isSpecificBuiltinType(kind);
}

bool isArithmetic(BinaryOperatorKind operation) {
  return operation == BO_Add || operation == BO_Sub || operation == BO_Mul || operation == BO_Div;
}

bool fitsFloat(llvm::APFloat number) {
  bool roundsOff = false;
  return !(
      number.convert(llvm::APFloat::IEEEsingle(), llvm::APFloat::rmNearestTiesToEven, &roundsOff) &
      (llvm::APFloat::opOverflow | llvm::APFloat::opUnderflow));
}

/// An expression of type double, and what makes it one.
struct Trace {
  SmallVector<const Expr *> causes;
  bool readsFloat = false;
  bool computes = false;

  /// False if something in it is double on purpose: a variable, or a cast.
  bool follow(const Expr *value) {
    value = value->IgnoreParens();
    if (!is(value, BuiltinType::Double)) {
      readsFloat |= is(value, BuiltinType::Float);
      return is(value, BuiltinType::Float) || value->getType()->isIntegerType();
    }
    if (const auto *cast = dyn_cast<ImplicitCastExpr>(value))
      return follow(cast->getSubExpr());
    if (const auto *unary = dyn_cast<UnaryOperator>(value))
      return unary->isArithmeticOp() && follow(unary->getSubExpr());
    if (const auto *choice = dyn_cast<ConditionalOperator>(value))
      return follow(choice->getTrueExpr()) && follow(choice->getFalseExpr());
    if (const auto *binary = dyn_cast<BinaryOperator>(value))
      return (computes = true) && isArithmetic(binary->getOpcode()) && follow(binary->getLHS()) &&
             follow(binary->getRHS());
    causes.push_back(value);
    const auto *call = dyn_cast<CallExpr>(value);
    const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
    if (!callee || !callee->getIdentifier() || !isMath(callee->getName()))
      return isa<FloatingLiteral>(value) && fitsFloat(cast<FloatingLiteral>(value)->getValue());
    computes = true;
    return llvm::all_of(call->arguments(), [this](const Expr *one) { return follow(one); });
  }
};

class Finder : public RecursiveASTVisitor<Finder> {
public:
  explicit Finder(ASTContext &context) : context(context), sources(context.getSourceManager()) {}

  bool shouldVisitTemplateInstantiations() const { return true; }

  bool TraverseDecl(Decl *declaration) {
    if (!declaration || sources.isInSystemHeader(declaration->getLocation()))
      return true;
    const auto *entered = dyn_cast<FunctionDecl>(declaration);
    const FunctionDecl *outer = std::exchange(function, entered ? entered : function);
    RecursiveASTVisitor::TraverseDecl(declaration);
    function = outer;
    return true;
  }

  bool VisitCastExpr(CastExpr *cast) {
    if ((is(cast, BuiltinType::Float) || cast->getType()->isIntegerType()) &&
        is(cast->getSubExpr(), BuiltinType::Double))
      check(*cast, cast->getSubExpr(), {});
    return true;
  }

  bool VisitBinaryOperator(BinaryOperator *comparison) {
    if (Trace other; comparison->isComparisonOp() &&
                     is(comparison->getLHS(), BuiltinType::Double) &&
                     other.follow(comparison->getLHS()))
      check(*comparison, comparison->getRHS(), other);
    return true;
  }

  bool VisitCompoundAssignOperator(CompoundAssignOperator *assignment) {
    if (is(assignment, BuiltinType::Float) && is(assignment->getRHS(), BuiltinType::Double))
      check(*assignment, assignment->getRHS(),
            {.causes = {}, .readsFloat = true, .computes = true});
    return true;
  }

  std::vector<FoundPromotion> found;

private:
  StringRef textOf(CharSourceRange range) const {
    return Lexer::getSourceText(range, sources, context.getLangOpts());
  }

  /// Where it is written: a whole macro such as M_PI, or else its place in a macro's definition.
  CharSourceRange rangeOf(const Expr &part) const {
    const CharSourceRange range = Lexer::makeFileCharRange(
        CharSourceRange::getTokenRange(part.getSourceRange()), sources, context.getLangOpts());
    return range.isValid()
               ? range
               : CharSourceRange::getTokenRange(sources.getSpellingLoc(part.getBeginLoc()),
                                                sources.getSpellingLoc(part.getEndLoc()));
  }

  /// The cause as written, and what to write instead; nothing, if other fixes see to it.
  std::optional<std::pair<CharSourceRange, std::string>> fixFor(const Expr &cause) const {
    if (const auto *call = dyn_cast<CallExpr>(&cause)) {
      const bool overloadTakesOver = context.getLangOpts().CPlusPlus && call->getNumArgs() == 1 &&
                                     call->getDirectCallee()->isExternC() &&
                                     is(call->getArg(0)->IgnoreImpCasts(), BuiltinType::Double) &&
                                     textOf(rangeOf(*call->getCallee())).starts_with("std::");
      if (overloadTakesOver)
        return std::nullopt;
      return {{rangeOf(*call->getCallee()), call->getDirectCallee()->getName().str() + 'f'}};
    }
    const CharSourceRange range = rangeOf(cause);
    const std::string text = textOf(range).str();
    const bool isNumber = !text.empty() && (isDigit(text[0]) || text[0] == '.');
    return {{range, isNumber ? text + 'f' : "(float)" + text}};
  }

  void check(const Expr &whole, const Expr *inDouble, Trace trace) {
    if (!function || whole.isValueDependent() || !trace.follow(inDouble) || !trace.readsFloat ||
        !trace.computes || trace.causes.empty() || whole.isEvaluatable(context) ||
        !seen.insert(trace.causes[0]->getBeginLoc()).second)
      return;
    FoundPromotion result;
    std::string causes, fixes;
    for (const Expr *cause : trace.causes)
      if (const auto fix = fixFor(*cause)) {
        result.fixes.push_back(FixItHint::CreateReplacement(fix->first, fix->second));
        const std::string written = textOf(fix->first).str() + (isa<CallExpr>(cause) ? "()" : "");
        if (StringRef(", " + causes + ",").contains(", " + written + ","))
          continue;
        causes += (causes.empty() ? "" : ", ") + written;
        fixes += (fixes.empty() ? "" : ", ") + fix->second + (isa<CallExpr>(cause) ? "()" : "");
      }
    // The suffix would cost a template's double instances their precision.
    if (function->isTemplateInstantiation())
      result.fixes.clear();
    result.location = sources.getFileLoc(trace.causes[0]->getBeginLoc());
    const PresumedLoc place = sources.getPresumedLoc(result.location);
    if (place.isInvalid())
      return;
    const auto lineOf = [&](SourceLocation at) {
      return sources.getPresumedLineNumber(sources.getExpansionLoc(at));
    };
    result.promotion = {place.getFilename(),
                        place.getLine(),
                        lineOf(whole.getBeginLoc()),
                        lineOf(whole.getEndLoc()),
                        "float arithmetic is done in FP64 because of " + causes,
                        "write " + fixes +
                            (result.fixes.empty() ? ", or cast to the template's own type" : "")};
    result.onDevice = function->hasAttr<CUDAGlobalAttr>() || function->hasAttr<CUDADeviceAttr>();
    found.push_back(std::move(result));
  }

  ASTContext &context;
  const SourceManager &sources;
  const FunctionDecl *function = nullptr;
  llvm::DenseSet<SourceLocation> seen;
};

} // namespace

std::vector<FoundPromotion> findPromotions(ASTContext &context) {
  Finder finder(context);
  // Declarations in a precompiled header are passed over, rather than all loaded.
  for (Decl *declaration : context.getTranslationUnitDecl()->noload_decls())
    finder.TraverseDecl(declaration);
  return std::move(finder.found);
}

void reportPromotion(const FoundPromotion &found, DiagnosticsEngine &engine,
                     DiagnosticsEngine::Level level) {
  engine.Report(found.location, engine.getCustomDiagID(level, "%0; %1"))
      << found.promotion.text << found.promotion.fix << ArrayRef(found.fixes);
}

} // namespace pragmeter
