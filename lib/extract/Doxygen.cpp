#include "lib/extract/Doxygen.h"

#include "lib/extract/Rst.h"

#include <re2/re2.h>

namespace docproof {
namespace {

struct Command {
  size_t At = StringRef::npos;
  StringRef Name;

  size_t end() const { return At + 1 + Name.size(); }
};

/// The first `@name` or `\name` that \p IsWanted. In prose, one in a code span, in quotes or in an
/// address is text.
Command findCommand(StringRef Text, bool IsProse, llvm::function_ref<bool(StringRef)> IsWanted) {
  bool IsInSpan = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    IsInSpan ^= Text[At] == '`';
    if (Text[At] != '@' && Text[At] != '\\')
      continue;
    StringRef Name = Text.drop_front(At + 1).take_while(isIdentifierCharacter);
    char Before = At > 0 ? Text[At - 1] : ' ';
    bool IsText = IsInSpan || StringRef("\\@\"'").contains(Before) ||
                  (isIdentifierCharacter(Before) && Text[At] == '@');
    if (!(IsProse && IsText) && !Name.empty() && IsWanted(Name))
      return {At, Name};
  }
  return {};
}

bool includesFile(StringRef Name) {
  return isOneOf(Name, {"include", "includelineno", "snippet", "snippetlineno", "verbinclude",
                        "dontinclude", "example"});
}

/// Returns what is left of the line.
Line readInclusion(const Line &Opener, StringRef Name, BlockList &Into) {
  static const RE2 Arguments(R"re((\{[^}]*\})?\s+(?:"([^"]+)"|([^\s<"]*[\w+])))re", RE2::Latin1);
  re2::StringPiece Rest(Opener.Text);
  Rest.remove_prefix(1 + Name.size());
  std::string Options, Quoted, Bare;
  bool IsSnippet = Name.starts_with("snippet");
  // Some write `@example` as a heading, and `@include <header>` for what to include.
  if (RE2::Consume(&Rest, Arguments, &Options, &Quoted, &Bare) &&
      (StringRef(Quoted + Bare).contains('.') || Bare == "this") && !Options.contains("doc")) {
    Inclusion &File = Into.open(BlockKind::Verbatim, "", Opener)
                          .Included.emplace(Inclusion{.Target = Quoted + Bare});
    File.IsPartial = IsSnippet || Name == "dontinclude";
    if (std::string Id = StringRef(Rest.data(), Rest.size()).trim().str(); IsSnippet) {
      std::string Marker = RE2::QuoteMeta(Id.starts_with("[") ? Id : "[" + Id + "]");
      File.Markers.emplace_back(Marker, "'" + Id + "'");
      File.addPair(Marker, Marker, Id);
      return {};
    }
  }
  return Opener.from(Opener.Text.size() - Rest.size());
}

/// `\skip`, `\until` and their like choose lines of the file that `\dontinclude` has named.
void readPattern(StringRef Text, BlockList &Into) {
  Command Found = findCommand(Text, /*IsProse=*/true, [](StringRef Name) {
    return isOneOf(Name, {"skip", "skipline", "until", "line"});
  });
  Block *Source = Found.At == StringRef::npos ? nullptr : Into.latestInclusion();
  if (!Source || !StringRef(Source->Opener.Text).drop_front().starts_with("dontinclude"))
    return;
  if (std::string Pattern = Text.drop_front(Found.end()).trim().str(); !Pattern.empty())
    Source->Included->Markers.emplace_back(RE2::QuoteMeta(Pattern), "'" + Pattern + "'");
}

/// Breathe passes what `embed:rst` holds to Sphinx. Its margins are gone with the comment's.
bool isEmbeddedRst(const Line &AfterCommand) {
  return AfterCommand.trimmed().starts_with("embed:rst");
}

} // namespace

std::optional<size_t> readCommand(llvm::MutableArrayRef<Line> Text, BlockList &Into,
                                  llvm::function_ref<void(StringRef)> NoteProse) {
  if (StringRef(Text[0].Text).find_first_of("@\\") == StringRef::npos)
    return std::nullopt;
  std::string End;
  BlockKind Kind = BlockKind::Command;
  Command Found = findCommand(Text[0].Text, /*IsProse=*/true, [&](StringRef Name) {
    static const CommandPairs Code{{"code", "endcode"}};
    static const CommandPairs Verbatim{{"verbatim", "endverbatim"}, {"rst", "endrst"}};
    for (auto [Pairs, Own] : {std::pair(&Into.Settings.CodeCommands, BlockKind::Command),
                              {&Into.Settings.OutputCommands, BlockKind::Output},
                              {&Code, BlockKind::Command},
                              {&Verbatim, BlockKind::Verbatim}})
      for (const auto &Pair : *Pairs)
        if (Pair.first == Name) {
          std::tie(End, Kind) = std::pair(Pair.second, Own);
          return true;
        }
    return includesFile(Name);
  });
  if (Found.At == StringRef::npos) {
    readPattern(Text[0].Text, Into);
    return std::nullopt;
  }
  NoteProse(StringRef(Text[0].Text).take_front(Found.At).trim());
  // Only the start is kept, as a line may hold many blocks.
  constexpr size_t LongestOpener = 1000;
  Line Opener{Text[0].Text.substr(Found.At, LongestOpener), Text[0].Number,
              Text[0].Column + static_cast<unsigned>(Found.At)};
  if (End.empty()) {
    Line Rest = readInclusion(Opener, Found.Name, Into);
    Text[0] = Text[0].from(Rest.Number ? Rest.Column - Text[0].Column : SIZE_MAX);
    return Text[0].isBlank();
  }

  bool IsRst = Found.Name == "rst" || isEmbeddedRst(Text[0].from(Found.end()));
  Text[0] = Text[0].from(IsRst ? SIZE_MAX : Found.end());
  std::string Tag;
  if (StringRef Info = StringRef(Text[0].Text).ltrim();
      Text[0].Text.starts_with("{") || Info.starts_with("{.")) {
    Tag = tagOf(Info);
    Text[0] = Text[0].from(Text[0].Text.find('}') + 1);
  }
  Lines Body;
  size_t Used = 0;
  Command Closer;
  for (; Used < Text.size() && Closer.At == StringRef::npos; ++Used) {
    Line &Next = Text[Used];
    Closer = findCommand(Next.Text, /*IsProse=*/false, [&](StringRef Name) { return Name == End; });
    Line Inside{Next.Text.substr(0, Closer.At), Next.Number, Next.Column};
    if (!Inside.isBlank() || (Used > 0 && Closer.At == StringRef::npos))
      Body.push_back(std::move(Inside));
    if (Closer.At != StringRef::npos)
      Next = Next.from(Closer.end());
  }
  bool IsClosed = Closer.At != StringRef::npos;
  if (IsRst && IsClosed) {
    readRst(Body, "", Into);
  } else {
    Block &New = Into.open(Kind, Tag, Opener);
    New.Body = std::move(Body);
    New.IsClosed = IsClosed;
  }
  return Used - (IsClosed && !Text[Used - 1].isBlank());
}

bool readCommands(Lines Text, BlockList &Into) {
  bool HasBlock = false;
  auto NoteProse = [&](StringRef Prose) {
    if (!Prose.empty())
      Into.addProse(Prose);
  };
  for (size_t I = 0; I < Text.size();) {
    std::optional<size_t> Used =
        readCommand(llvm::MutableArrayRef(Text).drop_front(I), Into, NoteProse);
    if (HasBlock |= Used.has_value(); HasBlock && !Used)
      NoteProse(Text[I].trimmed());
    I += Used.value_or(1);
  }
  return HasBlock;
}

std::string withoutNestedComments(std::string Source) {
  static const RE2 Code(R"([@\\](?:code|verbatim)\b((?s:.*?))[@\\]end(?:code|verbatim))",
                        RE2::Latin1);
  re2::StringPiece Rest(Source);
  for (re2::StringPiece Inside; RE2::FindAndConsume(&Rest, Code, &Inside);) {
    int Depth = 0;
    for (size_t At = Inside.data() - Source.data(), End = At + Inside.size(); At + 1 < End; ++At)
      if (Source[At] == '/' && Source[At + 1] == '*') {
        ++Depth;
      } else if (Source[At] == '*' && Source[At + 1] == '/' && Depth-- > 0) {
        Source[++At] = '_';
      } else if (Depth < 0) {
        break;
      }
  }
  return Source;
}

} // namespace docproof
