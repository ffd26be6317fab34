#include "lib/parse/Preprocessed.h"

#include "lib/support/Files.h"

namespace docproof {
namespace {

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
  Reader(Preprocessed &Result, ArrayRef<std::string> Watched, ArrayRef<std::string> SearchPath)
      : Result(Result), Cursor(Result.Storage->data()), Graph(SearchPath) {
    for (const std::string &Path : Watched)
      Wanted[realPath(Path)].push_back(Path);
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
    Result.Graph = Graph.finish();
    for (auto &[Name, Entered] : Files)
      if (!Entered.Path.empty())
        Result.Dependencies.push_back(Entered.Path);
    for (auto &[Path, View] : Views) {
      for (auto *All : {&View.CodeLines, &View.OtherLines}) {
        llvm::sort(*All);
        All->erase(llvm::unique(*All), All->end());
      }
      llvm::stable_sort(View.Scopes, llvm::less_first());
      for (const std::string &Asked : Wanted[Path])
        Result.Files[Asked] = View;
    }
  }

private:
  struct File {
    /// Empty for the main file and the compiler's own definitions.
    std::string Path;
    FileView *View = nullptr;
    bool IsSystem = false;
    bool IsCommandLine = false;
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
    }
    Next.IsCommandLine = Quoted.starts_with("<command");
    Next.IsSystem = Flags.contains('3') || Next.Path.empty();
    if (Flags.contains('1'))
      Graph.enter(Next.Path, Next.IsSystem);
    else if (Flags.contains('2'))
      Graph.leave();
    if (Next.View && Flags.contains('1'))
      Next.View->IsSystem = Next.IsSystem;
    Here = &Next;
    StartsLine = true;
    noteScope();
  }

  /// The line, for the first token on it.
  unsigned takeLine() { return std::exchange(StartsLine, false) ? Number + 1 : 0; }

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
    Graph.seeDirective(Text, takeLine());
    noteLine(&FileView::OtherLines);
    StringRef Name = Parts.macro();
    if (Parts.Name == "undef") {
      Result.Names.Macros.erase(Name);
    } else if (Parts.Name == "define") {
      Result.Names.Macros[Name] = Parts.Rest.drop_front(Name.size());
      if (!Here->IsSystem || (Here->IsCommandLine && !Name.starts_with("_")))
        Result.Names.UserMacros.insert(Name);
      Result.Names.SeesLines |=
          Text.contains("__builtin_LINE") || Text.contains("source_location::");
    }
  }

  void seeProjectCode(const Token &Next) {
    if (Last.isWord() && isUnqualifiedCall(BeforeLast, Next, Scopes.isOuter()))
      Result.Names.CalledWords.insert(Last.Text);
    if (Next.is("(") && Last.isWord() && Scopes.isOuter() && !BeforeLast.is("::"))
      Result.Names.OuterWords[Last.Text] |= VisibleNames::UsersFunction;
    BeforeLast = std::exchange(Last, Next);
    Result.Names.EmbedsFiles |= Next.Kind == TokenKind::Literal && Next.Text.contains(".incbin");
  }

  void seeCode(const Token &Next) {
    Graph.seeCode(Next, takeLine(), Scopes);
    noteLine(&FileView::CodeLines);
    Result.Names.UsesNamespaceStd |= Next.is("std") && Scopes.isAfter("namespace") &&
                                     !Scopes.isOpeningNamespace() && !Here->IsSystem;
    Result.Names.OpensNamespaceGlobally |=
        Scopes.isOuter() && Scopes.scope().empty() &&
        (Next.is("namespace") ? Scopes.isAfter("using") || Scopes.isAfter("inline")
                              : Next.is("{") && Scopes.isAfter("namespace"));
    // After `__extension__` it is the C library's `assert`.
    Result.Names.SeesTypeNames |=
        !Here->IsSystem && revealsTypeNames(Next.Text) && !Scopes.isAfter("__extension__");
    if (!Here->IsSystem)
      seeProjectCode(Next);
    if (Scopes.see(Next))
      noteScope();
    if (!Next.isWord())
      return;
    Result.Names.SeesLines |= revealsPlace(Next.Text);
    Result.Names.Words.insert(Next.Text);
    if (!Scopes.isOuter())
      return;
    using enum VisibleNames::Level;
    bool IsGlobal = Scopes.scope().empty();
    Result.Names.OuterWords[Next.Text] |=
        (IsGlobal ? Global : 0) | (!Here->IsSystem ? ByUser
                                   : IsGlobal      ? GlobalBySystem
                                                   : InNamespaceBySystem);
    if (Scopes.isNamingGlobalNamespace())
      Result.Names.GlobalNamespaces.insert(Next.Text);
    else if (Scopes.isNamingNamespace() && !Here->IsSystem)
      Result.Names.InnerNamespaces.insert(Next.Text);
  }

  Preprocessed &Result;
  const char *Cursor;
  IncludeGraphReader Graph;
  llvm::StringMap<Strings> Wanted;
  llvm::StringMap<File> Files;
  std::map<std::string, FileView> Views;
  File Nowhere;
  File *Here = &Nowhere;
  unsigned Number = 1;
  bool StartsLine = true;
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
                              ArrayRef<std::string> SearchPath) {
  Preprocessed Result;
  Result.Storage = std::make_shared<std::string>(std::move(Output));
  Result.LoadText = [Text = Result.Storage] { return Text; };
  Reader Read(Result, Watched, SearchPath);
  forEachToken(*Result.Storage, [&](const Token &Next) { Read.see(Next); });
  Read.finish();
  return Result;
}

} // namespace docproof
