#include "lib/parse/Preprocessed.h"

#include "lib/support/Files.h"
#include "lib/syntax/Keywords.h"

namespace docproof {
namespace {

/// Text to be hashed, with and without its positions.
struct Tally {
  std::string Content;
  std::string Layout;
};

std::string unescape(StringRef Quoted) {
  std::string Text;
  for (size_t I = 0; I < Quoted.size(); ++I) {
    unsigned Octal = 0;
    if (Quoted[I] != '\\' || I + 1 == Quoted.size()) {
      Text += Quoted[I];
    } else if (!Quoted.substr(I + 1, 3).getAsInteger(8, Octal)) {
      Text += static_cast<char>(Octal);
      I += 3;
    } else {
      Text += Quoted[++I] == 't' ? '\t' : Quoted[I];
    }
  }
  return Text;
}

class Reader {
public:
  Reader(Preprocessed &Result, ArrayRef<std::string> Watched, ArrayRef<std::string> Members)
      : Result(Result), Cursor(Result.Storage->data()), IsShared(Members.size() > 1) {
    for (const std::string &Path : Watched)
      Wanted[realPath(Path)].push_back(Path);
    for (const std::string &Path : Members)
      Own[realPath(Path)];
    Common.Content.reserve(Result.Storage->size());
  }

  void see(const Token &Next) {
    unsigned Before = Number;
    Number += std::count(Cursor, Next.Text.begin(), '\n');
    Cursor = Next.Text.begin();
    StartsLine |= Number != Before;
    if (Next.isDirective())
      seeDirective(Next.Text);
    else if (Next.isComment())
      noteLine(&FileView::OtherLines);
    else
      seeCode(Next);
  }

  void finish() {
    auto IsSystems = [&](StringRef Word) {
      return !isKeyword(Word) &&
             Result.OuterWords.lookup(Word) &
                 (Preprocessed::GlobalBySystem | Preprocessed::InNamespaceBySystem);
    };
    size_t Harmless = llvm::find_if(EarlyWords, IsSystems) - EarlyWords.begin();
    for (const auto &[Path, WordsBefore] : Leading)
      if (WordsBefore <= Harmless)
        Result.LeadingHeaders.push_back(Path);
    Result.Content = digestOf(Common.Content);
    Result.Layout = digestOfParts({Result.Content, digestOf(Common.Layout)});
    for (auto &[Name, Known] : Files)
      if (!Known.Path.empty())
        Result.Dependencies.push_back(Known.Path);
    for (auto &[Path, View] : Views) {
      for (auto *All : {&View.CodeLines, &View.OtherLines}) {
        llvm::sort(*All);
        All->erase(llvm::unique(*All), All->end());
      }
      llvm::stable_sort(View.Scopes, llvm::less_first());
      const Tally &Part = Own[Path];
      View.Content = digestOfParts({Result.Content, Part.Content});
      View.Layout = digestOfParts({Result.Layout, Part.Content, Part.Layout});
      for (const std::string &Asked : Wanted[Path])
        Result.Files[Asked] = View;
    }
  }

private:
  struct File {
    /// Empty for the main file and the compiler's own definitions.
    std::string Path;
    FileView *View = nullptr;
    Tally *Member = nullptr;
    bool IsSystem = false;
    bool IsBuiltIn = false;
    uint64_t Hash = 0;
  };

  void enter(StringRef Marker) {
    Marker.consumeInteger(10, Number);
    // The newline that ends the marker is still to be counted.
    --Number;
    auto [Quoted, Flags] = Marker.ltrim().drop_front().rsplit('"');
    auto [Entry, IsNew] = Files.try_emplace(Quoted);
    File &Next = Entry->second;
    if (IsNew && Files.size() > 1 && !Quoted.starts_with("<") && !Quoted.ends_with("//") &&
        Quoted != "/dev/null") {
      Next.Path = realPath(Result.Read.emplace_back(unescape(Quoted)));
      if (Wanted.contains(Next.Path))
        Next.View = &Views[Next.Path];
      if (auto Found = Own.find(Next.Path); Found != Own.end())
        Next.Member = &Found->second;
    }
    Next.IsSystem = Flags.contains('3') || Next.Path.empty();
    if (Next.IsSystem && !Next.Path.empty() && Flags.contains('1') && !IsInSystemHeader &&
        IsLeading && Scopes.isOuter() && Scopes.scope().empty() && Here != &Nowhere &&
        !Here->IsBuiltIn)
      Leading.emplace_back(unescape(Quoted), EarlyWords.size());
    IsInSystemHeader = Next.IsSystem && !Next.Path.empty();
    Next.IsBuiltIn = Quoted.starts_with("<");
    Next.Hash = shortHash(Next.Path);
    if (Next.View && Flags.contains('1'))
      Next.View->IsSystem = Next.IsSystem;
    if (Next.Member && Flags.contains('1')) {
      Result.IsInterleaved |= !Here->Path.empty();
      MembersEntered += Next.Member->Layout.empty();
    }
    // Where another file's text falls among the member's matters too.
    if (Here->Member && Here != &Next && !Next.Path.empty() && MembersEntered == 1)
      Common.Content += std::to_string(Here->Member->Content.size());
    Here = &Next;
    StartsLine = true;
    if (Tally *Sum = tally())
      Sum->Layout += Here->Path;
    noteScope();
  }

  /// Later members repeat the first one's includes, which add nothing new.
  Tally *tally() {
    if (Here->Member)
      return Here->Member;
    return MembersEntered > 1 ? nullptr : &Common;
  }

  void count(StringRef Text) {
    bool IsFirst = std::exchange(StartsLine, false);
    Tally *Sum = tally();
    if (!Sum)
      return;
    Sum->Content.push_back(IsFirst ? '\n' : ' ');
    Sum->Content.append(Text.data(), Text.size());
    if (IsFirst)
      Sum->Layout.append(reinterpret_cast<const char *>(&Number), sizeof Number);
  }

  void noteLine(std::vector<unsigned> FileView::*Kind) {
    if (!Here->View)
      return;
    std::vector<unsigned> &All = Here->View->*Kind;
    if (All.empty() || All.back() != Number)
      All.push_back(Number);
  }

  void noteScope() {
    if (FileView *View = Here->View;
        View && (View->Scopes.empty() || View->Scopes.back().second != Scopes.scope()))
      View->Scopes.emplace_back(Number, Scopes.scope());
  }

  void seeDirective(StringRef Text) {
    DirectiveParts Parts(Text);
    if (Parts.Name.empty() && Parts.Rest.contains('"'))
      return enter(Parts.Rest);
    count(Text);
    noteLine(&FileView::OtherLines);
    StringRef Name = Parts.macro();
    IsLeading &= Here->IsSystem || Parts.Name != "pragma";
    if (Parts.Name == "undef") {
      Result.Macros.erase(Name);
    } else if (Parts.Name == "define") {
      Result.Macros[Name] = Parts.Rest.drop_front(Name.size());
      if (!Here->IsSystem)
        Result.UserMacros.insert(Name);
      Result.SeesLines |= Text.contains("__builtin_LINE") || Text.contains("source_location::");
      if (IsShared && !Here->Member && !Here->IsSystem)
        for (StringRef Word : wordsIn(Parts.Rest))
          Result.CommonWords.insert(Word);
    }
  }

  void seeProjectCode(const Token &Next) {
    // After a type it is a declaration, and after a dot no other scope is searched.
    bool IsCall = BeforeLast.isWord()
                      ? BeforeLast.isAny({"return", "else", "do", "throw", "case", "and", "or",
                                          "not", "co_return", "co_yield", "co_await"})
                  : Scopes.isOuter() ? BeforeLast.is("=")
                                     : !BeforeLast.isAny({".", "->", "::"});
    if (Next.isAny({"(", "<"}) && Last.isWord() && IsCall)
      Result.CalledWords.insert(Last.Text);
    if (Next.is("(") && Last.isWord() && Scopes.isOuter() && !BeforeLast.is("::"))
      Result.OuterWords[Last.Text] |= Preprocessed::UsersFunction;
    constexpr size_t MostEarlyWords = 200;
    IsLeading &= EarlyWords.size() < MostEarlyWords &&
                 !Next.isAny({"extern", "operator", "template", "typeid", "<=>"});
    if (IsLeading && Next.isWord())
      EarlyWords.push_back(Next.Text);
    BeforeLast = std::exchange(Last, Next);
    Result.EmbedsFiles |= Next.Kind == Token::Form::Literal && Next.Text.contains(".incbin");
  }

  void seeCode(const Token &Next) {
    LineHash = ((StartsLine ? Here->Hash + Number : LineHash) * 31) ^ shortHash(Next.Text);
    Result.UnorderedContent += LineHash;
    count(Next.Text);
    noteLine(&FileView::CodeLines);
    if (IsShared && Here->Member && Here->View)
      Here->View->Body.push_back(Next);
    HasMemberCode |= Here->Member != nullptr;
    Result.IsInterleaved |= !Here->Member && (HasMemberCode || MembersEntered > 1);
    Result.UsesNamespaceStd |= Next.is("std") && Scopes.isAfter("namespace") && !Here->IsSystem;
    // After `__extension__` it is the C library's `assert`.
    Result.SeesTypeNames |=
        !Here->IsSystem && revealsTypeNames(Next.Text) && !Scopes.isAfter("__extension__");
    if (!Here->IsSystem)
      seeProjectCode(Next);
    if (Scopes.see(Next))
      noteScope();
    if (!Next.isWord())
      return;
    Result.SeesLines |= Next.isAny({"__builtin_LINE", "__builtin_COLUMN", "__builtin_FILE",
                                    "__builtin_source_location", "basic_stacktrace"});
    if (!IsShared || !Here->Member)
      Result.CommonWords.insert(Next.Text);
    if (!Scopes.isOuter())
      return;
    using enum Preprocessed::Level;
    bool IsGlobal = Scopes.scope().empty();
    Result.OuterWords[Next.Text] |=
        (IsGlobal ? Global : InNamespace) | (!Here->IsSystem ? ByUser
                                             : IsGlobal      ? GlobalBySystem
                                                             : InNamespaceBySystem);
    if (Scopes.isNamingGlobalNamespace())
      Result.GlobalNamespaces.insert(Next.Text);
    else if (Scopes.isNamingNamespace() && !Here->IsSystem)
      Result.InnerNamespaces.insert(Next.Text);
  }

  Preprocessed &Result;
  const char *Cursor;
  bool IsShared;
  llvm::StringMap<Strings> Wanted;
  llvm::StringMap<File> Files;
  std::map<std::string, FileView> Views;
  std::map<std::string, Tally> Own;
  Tally Common;
  File Nowhere;
  File *Here = &Nowhere;
  unsigned Number = 1;
  bool StartsLine = true;
  unsigned MembersEntered = 0;
  bool HasMemberCode = false;
  uint64_t LineHash = 0;
  bool IsInSystemHeader = false;
  /// So far the project's code is only EarlyWords. Each header has the number that came before it.
  bool IsLeading = true;
  std::vector<StringRef> EarlyWords;
  std::vector<std::pair<std::string, size_t>> Leading;
  /// The project's last two tokens.
  Token Last;
  Token BeforeLast;
  ScopeTracker Scopes;
};

} // namespace

Scope FileView::scopeAt(unsigned Line) const {
  auto After =
      llvm::partition_point(Scopes, [&](const auto &Change) { return Change.first < Line; });
  return After == Scopes.begin() ? Scope() : After[-1].second;
}

bool FileView::hasOutputBetween(unsigned Begin, unsigned End) const {
  return llvm::any_of(std::array{&CodeLines, &OtherLines}, [&](const auto *All) {
    auto Next = llvm::upper_bound(*All, Begin);
    return Next != All->end() && *Next < End;
  });
}

Preprocessed readPreprocessed(std::string Output, ArrayRef<std::string> Watched,
                              ArrayRef<std::string> Members) {
  Preprocessed Result;
  Result.Storage = std::make_shared<std::string>(std::move(Output));
  Result.LoadText = [Text = Result.Storage] { return Text; };
  Reader Read(Result, Watched, Members);
  forEachToken(*Result.Storage, [&](const Token &Next) { Read.see(Next); });
  Read.finish();
  return Result;
}

} // namespace docproof
