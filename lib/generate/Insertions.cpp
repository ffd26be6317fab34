#include "lib/generate/Insertions.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

namespace docproof {

static void surround(Placed &Code, Tokens Part, const std::string &Before,
                     const std::string &After) {
  const char *Begin = Part.front().Text.begin();
  // A macro may repeat its argument, which is written once.
  if (!Code.isWritten(Part.front()) || !Code.isWritten(Part.back()) ||
      llvm::is_contained(llvm::make_second_range(llvm::make_range(Code.Added.equal_range(Begin))),
                         Before))
    return;
  Code.Added.emplace(Begin, Before);
  Code.Added.emplace_hint(Code.Added.lower_bound(Part.back().Text.end()), Part.back().Text.end(),
                          After);
}

std::pair<std::string, std::string> showValue(Unit &Into, const Twine &Key) {
  if (Into.Base->Tools.With.Lang == Language::Cxx) {
    Into.Prologue.Prints = true;
    return {"((", "), ::docproof_runtime::Show());"};
  }
  const std::string &Macro =
      Into.Prologue.ValueMacros.emplace_back((Into.Id + "_value" + Key).str());
  return {Macro + "_before ", " " + Macro + "_after;"};
}

void writeHandler(const Chunk &Whole, CodeWriter &Out) {
  if (!Whole.Source) {
    Out << "} catch (...) {}";
    return;
  }
  const Ending &End = Whole.Source->End;
  if (!End.Written.empty())
    Out.moveTo({Whole.File.str(), End.Written.front().Number, End.Written.front().Column});
  if (End.Type == matchers::Wildcard)
    Out << "} catch (...) { ::docproof_runtime::caught(0); }";
  else
    Out << "} catch (::docproof_runtime::Caught< " + End.Type +
               " >::Reference docproof_thrown) { ::docproof_runtime::caught(docproof_thrown); }";
}

/// The items that \p Written, a statement inside \p Holder, makes once its macros are expanded.
static std::vector<Item> expandedItems(const Placed &Holder, Tokens Written) {
  auto StartsBefore = [&](const char *Place) {
    return llvm::partition_point(Holder.Code, [&](const Token &Next) {
      return Holder.Expanded->originOf(Next).begin() < Place;
    });
  };
  return splitItems(
      {StartsBefore(spelling(Written).begin()), StartsBefore(spelling(Written).end())});
}

/// Whether later code may need the names that the statement \p Written declares.
static bool declares(const Placed &Holder, Tokens Written) {
  return !Written.begin()[-1].isAny({")", "else", "do", "try"}) &&
         llvm::any_of(expandedItems(Holder, Written),
                      [](const Item &Piece) { return Piece.Kind > ItemKind::Statement; });
}

/// Whether a marker after \p Statement may mean its value, or its variable's.
static bool hasAside(const Item &Statement) {
  return !Statement.LacksSemicolon &&
         (Statement.Kind == ItemKind::Expression ||
          (Statement.Kind == ItemKind::Variable && Statement.Variables.size() == 1 &&
           !Statement.declaresFunction())) &&
         !startsByPrinting(Statement.Code);
}

static std::string showVariable(const Item &Declaration, Unit &Into, const Twine &Key) {
  auto [Before, After] = showValue(Into, Key);
  return Before + Declaration.Variables.front().str() + After;
}

void insertAside(Placed &Last, Unit &Into) {
  const Step *Source = Last.From->Source;
  if (!Source || !Source->ShowsValue || Source->Stated != Notation::Comment ||
      Source->End.Kind != EndingKind::Normal || !hasAside(Last) ||
      !Last.isWritten(Last.Code.back()))
    return;
  Last.ShowsAside = Last.Kind == ItemKind::Expression;
  if (!Last.ShowsAside)
    Last.Sequel += showVariable(Last, Into, Twine(Last.From->StepIndex)) + "docproof_aside(-1);";
}

void insertMarks(Placed &Code, bool WithAsides, Unit &Into) {
  auto TokenAt = [&](const Location &Where) {
    return llvm::partition_point(Tokens(Code.From->All), [&](const Token &Next) {
      Location Own = Code.From->locate(Next.Text.begin());
      return std::tie(Own.Line, Own.Column) < std::tie(Where.Line, Where.Column);
    });
  };
  auto IsInside = [&](const Token *First, const Token *Last) {
    return Last != Tokens(Code.From->All).end() && First->Text.begin() > Code.Written.begin() &&
           Code.isWritten(*Last);
  };
  if (const Step *Source = Code.From->Source; Source && Source->End.Statement && Into.Runs) {
    const Token *First = TokenAt(Source->End.Statement->FirstToken);
    if (const Token *Last = TokenAt(Source->End.Statement->LastToken); IsInside(First, Last)) {
      bool Declares = declares(Code, {First, Last + 1});
      Code.Added.emplace(First->Text.begin(), std::string(Declares ? ";" : "{") +
                                                  "docproof_event(DocproofAtEnding, 1);");
      Code.Added.emplace(Last->Text.end(), ";docproof_event(DocproofAtEnding, 0);" +
                                               std::string(Declares ? "" : "}"));
    }
  }
  for (const MarkedStatement &Marked : Code.From->Source
                                           ? ArrayRef(Code.From->Source->MarkedStatements)
                                           : ArrayRef<MarkedStatement>()) {
    const Token *First = TokenAt(Marked.FirstToken);
    const Token *Last = TokenAt(Marked.LastToken);
    if (Marked.IsCheckpoint && Last != Tokens(Code.From->All).end() && Code.isWritten(*Last)) {
      std::string Call = "docproof_checkpoint(" + std::to_string(Marked.Id) + ");";
      Last->Text.end() == Code.Written.end() ? void(Code.Sequel += Call)
                                             : void(Code.Added.emplace(Last->Text.end(), Call));
      continue;
    }
    if (!IsInside(First, Last))
      continue;
    bool Declares = !Marked.ShowsValue && declares(Code, {First, Last + 1});
    std::string Open = "docproof_mark" + std::to_string(Marked.Id);
    // A cleanup ends the mark if the statement jumps or throws. C has no exceptions, and may jump
    // over a declaration, but not over a cleanup.
    bool HasCleanup = !Declares || Into.Base->Tools.With.Lang == Language::Cxx;
    std::string Start = "int " + Open +
                        (HasCleanup ? " __attribute__((cleanup(docproof_unmark)))" : "") +
                        " = docproof_mark(" + std::to_string(Marked.Id) + ");";
    auto [Before, After] = Marked.ShowsValue ? showValue(Into, "_mark" + Twine(Marked.Id))
                                             : std::pair<std::string, std::string>("", ";");
    if (std::vector<Item> Own = expandedItems(Code, {First, Last + 1});
        WithAsides && Own.size() == 1 && Last->is(";") && hasAside(Own[0])) {
      std::string Key = "_mark" + std::to_string(Marked.Id);
      if (Own[0].Kind == ItemKind::Variable) {
        After += showVariable(Own[0], Into, Key);
      } else {
        auto [Opening, Closing] = showValue(Into, Key);
        Before = Opening;
        Code.Added.emplace(Last->Text.begin(), Closing);
      }
      After += "docproof_aside(" + std::to_string(Marked.Id) + ");";
    }
    // Nothing may come between a pragma and its loop.
    const Token *Previous = First - 1;
    while (Previous->isDirective() && DirectiveParts(Previous->Text).Name == "pragma")
      --Previous;
    bool HasPragma = Previous + 1 != First && !Previous->isDirective();
    Code.Added.emplace(HasPragma ? Previous->Text.end() : First->Text.begin(),
                       (Declares ? ";" : "{") + Start);
    Code.Added.emplace(First->Text.begin(), Before);
    Code.Added.emplace(Last->Text.end(),
                       After + (Declares ? "docproof_unmark(&" + Open + ");" : "}"));
  }
}

/// Whether the brackets at \p I, which stand where a subscript, a bound or a binding could, are none.
static bool couldOnlyCapture(Tokens Code, size_t I) {
  size_t End = skipBrackets(Code, I);
  bool HasParameters = End < Code.size() && Code[End].is("(");
  Tokens Rest = Code.drop_front(HasParameters ? skipBrackets(Code, End) : End);
  bool IsDeclarator = !Code[I - 1].isAny({")", "&&"}) ||
                      (I > 1 && Code[I - 2].isAny({"auto", "const"})) ||
                      (I > 2 && Code[I - 3].isAny({"&", "*"}));
  return (I + 1 < Code.size() && Code[I + 1].is("=")) ||
         (!Rest.empty() && Code[I - 1].Kind == TokenKind::Punctuation &&
          (HasParameters || !IsDeclarator) &&
          Rest.front().isAny({"{", "mutable", "noexcept", "constexpr", "->"}));
}

/// The lambda that starts at \p I, or nothing.
static Tokens lambdaAt(Tokens Code, size_t I) {
  if (!Code[I].is("[") || (I + 1 < Code.size() && Code[I + 1].is("[")) ||
      (I > 0 && !Code[I - 1].isAny({"return", "co_return", "throw", "else", "do"}) &&
       (Code[I - 1].Kind != TokenKind::Punctuation ||
        Code[I - 1].isAny({")", "]", ">", "&", "&&"})) &&
       !couldOnlyCapture(Code, I)))
    return {};
  size_t Body = skipBrackets(Code, I);
  if (Body < Code.size() && Code[Body].isAny({"=", "."}))
    return {};
  while (Body < Code.size() && !Code[Body].isAny({"{", ";"}) && !Code[Body].closes())
    Body = skipBrackets(Code, Body);
  return Body < Code.size() && Code[Body].is("{") ? Code.slice(I, skipBrackets(Code, Body) - I)
                                                  : Tokens();
}

std::optional<StringRef> insertCaptures(Placed &Code) {
  // A function sees them as the namespace's variables that they are.
  if (Code.isLifted() && Code.Kind != ItemKind::Variable)
    return std::nullopt;
  for (size_t I = 0; I < Code.Code.size(); ++I) {
    Tokens Lambda = lambdaAt(Code.Code, I);
    if (Lambda.empty())
      continue;
    I += Lambda.size() - 1;
    Tokens Captures = Lambda.take_front(skipBrackets(Lambda, 0));
    bool Refers = mentionsRun(Captures, {"[", "&", "]"}) || mentionsRun(Captures, {"[", "&", ","});
    bool HasInner = llvm::any_of(llvm::seq<size_t>(1, Lambda.size()),
                                 [&](size_t At) { return !lambdaAt(Lambda, At).empty(); });
    Strings Names;
    Strings Parameters;
    std::string Locals;
    for (const Placed *Earlier : Code.Capturable) {
      Tokens Head =
          Earlier->Code.take_until([](const Token &Next) { return Next.isAny({"=", "{", "("}); });
      auto Has = [&](StringRef Word) { return mentions(Head, Word); };
      if (Has("static") || Has("thread_local") || Has("extern") || Earlier->declaresFunction())
        continue;
      bool IsConstant =
          Earlier->IsConstant && !Has("&") && !Has("[") && (Has("constexpr") || !Has("*"));
      for (StringRef Name : Earlier->Variables) {
        bool IsListed = mentions(Captures, Name);
        // A reference to the variable is as good as the variable.
        if ((Code.isLifted() && llvm::is_contained(Code.Names, Name)) || !mentions(Lambda, Name) ||
            (Refers && !IsListed && (!HasInner || IsConstant)))
          continue;
        if (mentionsRun(Lambda, {"decltype", "(", Name, ")"}) ||
            (mentionsRun(Lambda, {"decltype", "(", "auto"}) &&
             (mentionsRun(Lambda, {"return", Name, ";"}) || mentionsRun(Lambda, {"=", Name, ";"}))))
          return "this lambda cannot ask for the type of";
        if (llvm::is_contained(Names, Name))
          continue;
        // No parameter is a constant.
        bool IsLocal = IsConstant && !IsListed;
        Names.push_back(Name.str());
        Parameters.push_back(
            llvm::formatv("decltype(({0})) {1}{0}", Name, IsLocal ? "docproof_given_" : ""));
        if (IsLocal)
          Locals += llvm::formatv(
              Has("constexpr")
                  ? "constexpr auto docproof_own_{0} = {0}; constexpr auto {0} = docproof_own_{0};"
                  : "using docproof_how_{0} = ::docproof_runtime::Local<decltype({0})>;"
                    "typename docproof_how_{0}::Type docproof_own_{0} = docproof_how_{0}::IsCopy ? "
                    "{0} : docproof_given_{0}, {0} = docproof_own_{0};",
              Name);
      }
    }
    if (Names.empty() && (!Code.isLifted() || Captures.size() == 2))
      continue;
    if (!Code.isWritten(Lambda.front()))
      return "a lambda in a macro cannot capture";
    surround(Code, Lambda,
             (Code.isLifted() ? "[](" : "[&](") + llvm::join(Parameters, ", ") + ") {" + Locals +
                 " return ",
             "; }(" + llvm::join(Names, ", ") + ")");
  }
  return std::nullopt;
}

void insertReturn(Placed &Main) {
  for (size_t I = 0; I < Main.Code.size(); I = skipBrackets(Main.Code, I))
    if (const Token &End = Main.Code[skipBrackets(Main.Code, I) - 1];
        End.is("}") && Main.isWritten(End))
      Main.Added.emplace(End.Text.begin(), "return 0;");
}

void encloseOperands(Placed &Holder) {
  Tokens Code = Holder.Code;
  for (size_t I = 0; I + 1 < Code.size(); ++I) {
    if (!Code[I].is("assert_eq") || !Code[I + 1].is("("))
      continue;
    for (++I; I < Code.size() && !Code[I].closes();) {
      size_t Begin = ++I;
      while (I < Code.size() && !Code[I].is(",") && !Code[I].closes())
        I = skipBrackets(Code, I);
      if (Tokens Operand = Code.slice(Begin, I - Begin); mentions(Operand, "{"))
        surround(Holder, Operand, "(", ")");
    }
  }
}

std::vector<Tokens> findCalls(Tokens Code, StringRef Name) {
  std::vector<Tokens> Found;
  for (size_t I = 0; I + 1 < Code.size(); ++I) {
    if (!Code[I].is(Name) || (I > 0 && (Code[I - 1].isAny({".", "->", "::"}) ||
                                        (Code[I - 1].isWord() && !isKeyword(Code[I - 1].Text)))))
      continue;
    size_t End = Code[I + 1].is("<") ? skipAngles(Code, I + 1).value_or(I + 1) : I + 1;
    if (End < Code.size() && Code[End].is("("))
      Found.push_back(Code.slice(I, End - I));
  }
  return Found;
}

void encloseCalls(Placed &Code, StringRef Name) {
  for (Tokens Callee : findCalls(Code.Code, Name))
    surround(Code, Callee, "(", ")");
}

bool returnsValue(Tokens Code) {
  for (size_t I = 0; I + 1 < Code.size(); I += std::max<size_t>(lambdaAt(Code, I).size(), 1))
    if (Code[I].is("return") && !Code[I + 1].is(";"))
      return true;
  return false;
}

} // namespace docproof
