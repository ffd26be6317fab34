#include "lib/parse/IncludeGraph.h"

#include "lib/support/Files.h"
#include "lib/support/Text.h"
#include "lib/syntax/Keywords.h"

#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/BitVector.h"

namespace docproof {

IncludeGraph::Order IncludeGraph::orderFrom(ArrayRef<unsigned> From) const {
  Order Result;
  llvm::BitVector IsEntered(Nodes.size());
  // The compiler limits the depth.
  auto Visit = [&](this auto &Self, unsigned Node) -> void {
    if (IsEntered[Node])
      return;
    IsEntered.set(Node);
    Result.Entered.push_back(Node);
    ArrayRef<unsigned> Includes = Nodes[Node].Includes;
    for (unsigned Next : Includes.take_front(Nodes[Node].LeadingIncludes))
      Self(Next);
    Result.Begun.push_back(Node);
    for (unsigned Next : Includes.drop_front(Nodes[Node].LeadingIncludes))
      Self(Next);
  };
  for (unsigned Node : From)
    Visit(Node);
  return Result;
}

/// `<a.h>` or `"a.h"`, without the comment that Clang adds.
static StringRef operandOf(const DirectiveParts &Include) {
  return Include.Rest.take_front(Include.Rest.find(Include.Rest.starts_with("<") ? '>' : '"', 1) +
                                 1);
}

unsigned IncludeGraphReader::addNode(const std::string &Path, bool IsSystem) {
  Graph.Nodes.push_back({.Path = Path, .IsSystem = IsSystem});
  Drafts.emplace_back();
  return Graph.Nodes.size() - 1;
}

void IncludeGraphReader::addEdge(unsigned To) {
  IncludeNode &From = Graph.Nodes[Stack.back()];
  From.Includes.push_back(To);
  From.LeadingIncludes += !From.HasCode;
  Drafts[Stack.back()].CodeBeforeLastInclude = Drafts[Stack.back()].Code.size();
  std::vector<StringRef> &Operands = Graph.Nodes[To].Operands;
  if (Pending && Pending->isInclude() && Pending->Rest.starts_with("<") &&
      !llvm::is_contained(Operands, operandOf(*Pending)))
    Operands.push_back(operandOf(*Pending));
  Pending.reset();
}

/// A file that was skipped has been read before, so it is the first candidate that has a node.
void IncludeGraphReader::resolveSkippedInclude() {
  if (!Pending)
    return;
  IncludeNode &From = Graph.Nodes[Stack.back()];
  StringRef Name = operandOf(*Pending).trim("<>\"");
  auto FindIn = [&](StringRef Folder) {
    auto [Real, IsNew] =
        RealPaths.try_emplace(Name.starts_with("/") ? Name.str() : (Folder + "/" + Name).str());
    if (IsNew)
      Real->second = realPath(Real->first());
    return ByPath.lookup(Real->second);
  };
  unsigned Found = Pending->Rest.starts_with("\"") ? FindIn(parent_path(From.Path)) : 0;
  bool IsPassing =
      Pending->Name == "include_next" && !From.Path.empty() &&
      llvm::any_of(SearchPath, [&](StringRef Folder) { return FindIn(Folder) == Stack.back(); });
  for (size_t I = 0; I < SearchPath.size() && !Found; ++I)
    if (unsigned Candidate = FindIn(SearchPath[I]); IsPassing)
      IsPassing = Candidate != Stack.back();
    else
      Found = Candidate;
  From.IsUntraceable |= !Found;
  if (Found)
    addEdge(Found);
  Pending.reset();
}

void IncludeGraphReader::enter(const std::string &Path, bool IsSystem) {
  unsigned Node = Stack.back();
  if (!Path.empty()) {
    unsigned &Existing = ByPath[Path];
    Node = Existing = Existing ? Existing : addNode(Path, IsSystem);
    addEdge(Node);
    Drafts[Node].HasTextInEntry = false;
  }
  Pending.reset();
  Stack.push_back(Node);
}

void IncludeGraphReader::leave() {
  resolveSkippedInclude();
  if (Stack.size() > 1)
    Stack.pop_back();
}

void IncludeGraphReader::noteText(StringRef Text, unsigned Line) {
  resolveSkippedInclude();
  Draft &Own = Drafts[Stack.back()];
  if (!std::exchange(Own.HasTextInEntry, true)) {
    IncludeNode &Node = Graph.Nodes[Stack.back()];
    Node.Repeats |= Own.LastOpening.has_value();
    Node.IsUntraceable |=
        !Node.IsSystem && Node.Repeats && Own.LastOpening != Graph.Openings.size();
    Own.LastOpening = Graph.Openings.size();
    Own.Content += '\0';
  }
  Own.Content.push_back(Line ? '\n' : ' ');
  Own.Content.append(Text.data(), Text.size());
  if (!Graph.Nodes[Stack.back()].IsSystem)
    Own.Wording.append(Line ? "\n" : " ").append(llvm::isDigit(Text.front()) ? "0" : Text);
  if (Line)
    Own.Layout.append(reinterpret_cast<const char *>(&Line), sizeof Line);
}

void IncludeGraphReader::seeDirective(StringRef Text, unsigned Line) {
  if (Text == OpeningPragma && Stack.size() == 1) {
    resolveSkippedInclude();
    Stack = {Graph.Openings.emplace_back(addNode("", false))};
    addEdge(0);
    return;
  }
  noteText(Text, Line);
  DirectiveParts Parts(Text);
  IncludeNode &Node = Graph.Nodes[Stack.back()];
  int &OpenPragmas = Drafts[Stack.back()].OpenPragmas;
  if (isOneOf(Parts.Name, {"include", "include_next", "import"})) {
    Pending = Parts;
  } else if (Parts.Name == "define" || Parts.Name == "undef") {
    // The start has the compiler's own macros, which every opening sees.
    if (Stack.back() != 0)
      Node.Own.Declared.push_back({Parts.macro(), NameKind::Macro});
  } else if (Parts.Name == "pragma" && !Node.IsSystem &&
             !isOneOf(Parts.macro(), {"once", "region", "endregion", "mark", "omp", "unroll"}) &&
             !Parts.Rest.ends_with("system_header")) {
    // Only between a push and its pop is a pragma kept from the files that follow.
    bool Pops = Parts.Rest.contains("pop");
    OpenPragmas += Parts.Rest.contains("push") - Pops;
    if (OpenPragmas < (Pops ? 0 : 1))
      Node.Own.Unnamed = Reach::OwnIncludes;
  }
  if (Pending && OpenPragmas > 0)
    Node.Own.Unnamed = Reach::OwnIncludes;
}

void IncludeGraphReader::seeCode(const Token &Next, unsigned Line, const ScopeTracker &Scopes) {
  noteText(Next.Text, Line);
  IncludeNode &Node = Graph.Nodes[Stack.back()];
  Node.HasCode = true;
  if (Node.IsSystem)
    seeSystemCode(Next, Scopes);
  else
    Drafts[Stack.back()].Code.push_back(Next);
}

/// The system's headers are too long to read item by item. This takes a few words too many as
/// declared, which costs at most a separate program.
void IncludeGraphReader::seeSystemCode(const Token &Next, const ScopeTracker &Scopes) {
  bool IsOuter = Scopes.isOuter();
  if (Last.isWord() && Next.is("(") && !IsOuter && isUnqualifiedCall(BeforeLast, Next, false))
    SystemCalls.insert(Last.Text);
  IsInEnum = IsOuter ? (IsInEnum && !Next.is(";")) || Next.is("enum") : IsInEnum;
  bool IsNested = Scopes.depth() == 1 && (IsInEnum || (BeforeLast.is("*") && Next.is(")")));
  if (Last.isWord() && !Last.Text.starts_with("__") && (IsOuter || IsNested) &&
      !Scopes.isNamingNamespace() &&
      (IsNested || Next.isAny({"(", ";", "=", "{", "[", ",", ":", "final", "__attribute__"})) &&
      !isKeyword(Last.Text)) {
    bool Defines = Next.is("(") || (Next.isAny({"{", ":", "final"}) && !BeforeLast.is("::"));
    Graph.Nodes[Stack.back()].Own.Declared.push_back({Last.Text, Scopes.scope().empty()
                                                                     ? NameKind::Plain
                                                                 : Defines ? NameKind::DefinedInStd
                                                                           : NameKind::InStd});
  }
  BeforeLast = std::exchange(Last, Next);
}

void IncludeGraphReader::markStandardHeaders() {
  std::vector<unsigned> Roots;
  for (auto [Index, Node] : llvm::enumerate(Graph.Nodes))
    if (Node.IsSystem && llvm::any_of(Node.Operands, [](StringRef Operand) {
          return clang::tooling::stdlib::Header::named(Operand) ||
                 startsWithOneOf(Operand, {"<sys/", "<arpa/", "<netinet/"}) ||
                 isOneOf(Operand, {"<unistd.h>", "<fcntl.h>", "<pthread.h>", "<strings.h>",
                                   "<dirent.h>", "<dlfcn.h>", "<poll.h>", "<netdb.h>"});
        }))
      Roots.push_back(Index);
  for (unsigned Index : Graph.orderFrom(Roots).Entered)
    Graph.Nodes[Index].IsStandard = Graph.Nodes[Index].IsSystem;
}

/// Calls \p Visit for each run of letters in a file, which takes in the code that #if leaves out.
static void forEachWordIn(const std::string &Path, auto Visit) {
  std::string Text = readIfPresent(Path);
  for (const char *At = Text.c_str(), *End = At + Text.size(); At < End; ++At) {
    const char *Begin = At;
    while (isIdentifierCharacter(*At))
      ++At;
    if (At > Begin)
      Visit(StringRef(Begin, At - Begin));
  }
}

void IncludeGraphReader::addFootprints() {
  llvm::DenseSet<StringRef> Macros;
  llvm::DenseMap<StringRef, std::vector<unsigned>> ProjectMacros;
  // Nearly all the system's words can be passed over by their first letter and their length.
  llvm::BitVector MayBeProjects(1 << 16);
  auto SlotOf = [](StringRef Word) { return uint8_t(Word.front()) << 8 | uint8_t(Word.size()); };
  for (auto [Index, Node] : llvm::enumerate(Graph.Nodes))
    for (const DeclaredName &Declared : Node.Own.Declared)
      if (Declared.Kind == NameKind::Macro && !Declared.Name.empty()) {
        Macros.insert(Declared.Name);
        if (!Node.IsSystem) {
          ProjectMacros[Declared.Name].push_back(Index);
          MayBeProjects.set(SlotOf(Declared.Name));
        }
      }
  for (auto [Node, Text] : llvm::zip(Graph.Nodes, Drafts)) {
    Footprint &Own = Node.Own;
    if (Node.IsSystem && !ProjectMacros.empty())
      forEachWordIn(Node.Path, [&](StringRef Word) {
        if (MayBeProjects[SlotOf(Word)])
          for (unsigned Definer : ProjectMacros.lookup(Word))
            Graph.Nodes[Definer].Own.Unnamed = Reach::OwnIncludes;
      });
    if (Node.IsSystem) {
      Own.Unnamed = Node.IsStandard ? Reach::Nothing : Reach::LaterHeaders;
      continue;
    }
    if (Text.OpenPragmas != 0)
      Own.Unnamed = Reach::OwnIncludes;
    addMentions(Text.Code, Own);
    auto IsLookedUp = [&](StringRef Name) {
      return SystemCalls.contains(Name) || isOneOf(Name, {"begin", "end", "get", "swap"});
    };
    addDeclarations(Text.Code, IsLookedUp, Own);
    if (Own.Unnamed == Reach::LaterHeaders) {
      Footprint Early;
      addDeclarations(Tokens(Text.Code).take_front(Text.CodeBeforeLastInclude), IsLookedUp, Early);
      Node.SparesItsIncludes = Early.Unnamed < Reach::LaterHeaders && !Node.Repeats;
    }
    forEachWordIn(Node.Path, [&](StringRef Word) {
      if (Macros.contains(Word)) {
        addMention(Word, Use::OnlyAsMacro, Own);
      } else if (Word == "__COUNTER__") {
        Own.Unnamed = std::max(Own.Unnamed, Reach::LaterHeaders);
        Node.SparesItsIncludes = false;
      }
    });
  }
}

IncludeGraph IncludeGraphReader::finish() {
  resolveSkippedInclude();
  markStandardHeaders();
  addFootprints();
  for (auto [Node, Text] : llvm::zip(Graph.Nodes, Drafts)) {
    Node.Content = digestOf(Text.Content);
    Node.Layout = digestOf(Node.Path + Text.Layout);
    Node.Wording = digestOf(Text.Wording);
  }
  return std::move(Graph);
}

} // namespace docproof
