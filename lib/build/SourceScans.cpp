#include "lib/build/SourceScans.h"

#include "lib/support/Serial.h"
#include "lib/syntax/Tokens.h"

#include <re2/re2.h>

namespace docproof {

/// Before this, GCC names the folder that it ran in.
static Digest contentOf(StringRef Preprocessed) {
  return digestOf(Preprocessed.substr(Preprocessed.find("<built-in>")));
}

static void addOperands(StringRef Text, Strings &Into) {
  static const RE2 Operand(R"((<[^<>"\n]+>|"[^"\n]+"))", RE2::Latin1);
  re2::StringPiece Rest(Text.data(), Text.size());
  for (std::string Name; RE2::FindAndConsume(&Rest, Operand, &Name);)
    Into.push_back(Name.substr(1, Name.size() - 2));
}

static std::vector<uint64_t> sortedHashes(const llvm::DenseSet<StringRef> &Words) {
  std::vector<uint64_t> Hashes;
  for (StringRef Each : Words)
    Hashes.push_back(shortHash(Each));
  llvm::sort(Hashes);
  return Hashes;
}

static void addWords(const std::string &Text, SourceScan &Into) {
  llvm::DenseSet<StringRef> Words;
  llvm::DenseSet<StringRef> Bodies;
  // What stood before each open parenthesis, and before the one that has just closed.
  llvm::SmallVector<StringRef> Callees;
  StringRef Closed;
  StringRef Previous;
  forEachToken(Text, [&](const Token &Each) {
    if (Each.isWord())
      Words.insert(Each.Text);
    else if (Each.is("("))
      Callees.push_back(Previous);
    else if (Each.is(")") && !Callees.empty())
      Closed = Callees.pop_back_val();
    else if (Each.is("{") && !Closed.empty())
      Bodies.insert(Closed);
    if (Each.isAny({";", "{"}))
      Closed = {};
    Previous = Each.Text;
  });
  Into.Words = sortedHashes(Words);
  Into.Bodies = sortedHashes(Bodies);
}

static SourceScan preprocessSource(const Workshop &Shop, const LibrarySource &Source) {
  std::string Rule = Shop.Folder.newPath("source", ".d");
  Expected<Preprocessing> Seen =
      preprocessFile(Shop, Source.With, Source.Path, {"-MD", "-MF", Rule});
  if (!Seen)
    return {.Messages = "error: " + toString(Seen.takeError())};
  if (!Seen->Text)
    return {.Messages = std::move(Seen->Messages)};
  SourceScan Result{.Content = contentOf(*Seen->Text)};
  addWords(*Seen->Text, Result);
  if (Error Failure = readInputs(Shop, Rule).moveInto(Result.Inputs))
    return {.Messages = "error: " + toString(std::move(Failure))};
  return Result;
}

const SourceScanner::Setting &SourceScanner::settingOf(const Compiler &With) {
  return Settings.get(With.key(), [&]() -> Setting {
    static const RE2 Absent("ignoring nonexistent directory \"(.*)\"", RE2::Latin1);
    Strings Flags{"-v", "-dD", "-x", With.Lang == Language::C ? "c" : "c++"};
    auto Empty = llvm::expectedToStdOptional(preprocessFile(Shop, With, "/dev/null", Flags));
    if (!Empty || !Empty->Text || !StringRef(Empty->Messages).contains("End of search list."))
      return {};
    Setting Result;
    bool IsListed = false;
    for (StringRef Each : llvm::split(Empty->Messages, '\n')) {
      IsListed = Each.ends_with("search starts here:") || (IsListed && Each.starts_with(" "));
      if (std::string Folder = Each.trim().str();
          RE2::FullMatch(Each.str(), Absent, &Folder) || (IsListed && Each.starts_with(" ")))
        Result.SearchPath.push_back(Folder);
    }
    for (const std::string &Flag : With.Flags)
      addOperands(Flag, Result.Named);
    Result.Identity = digestOfParts({contentOf(*Empty->Text), digestOfParts(Result.SearchPath)});
    return Result;
  });
}

const SourceScanner::File &SourceScanner::fileAt(const std::string &Path) {
  return Files.get(Path, [&]() -> File {
    std::optional<std::string> Text = llvm::expectedToStdOptional(readBytes(Path));
    if (!Text)
      return {};
    File Result{.Content = digestOf(*Text)};
    bool IsSteady = true;
    forEachToken(*Text, [&](const Token &Each) {
      for (StringRef Clock : {"__DATE__", "__TIME__", "__TIMESTAMP__"})
        IsSteady &= Each.isDirective() ? !Each.Text.contains(Clock) : !Each.is(Clock);
      if (!Each.isDirective())
        return;
      DirectiveParts Parts(Each.Text);
      // A macro may build the name from pieces.
      if (startsWithOneOf(Parts.Name, {"include", "import", "embed"}))
        IsSteady &= startsWithOneOf(Parts.Rest, {"<", "\""});
      addOperands(Parts.Rest, Result.Named);
    });
    return IsSteady ? Result : File();
  });
}

const SourceScanner::Headers &SourceScanner::headersNamedIn(const std::string &Path,
                                                            const Setting &Under) {
  return Named.get(Under.Identity + Path, [&] {
    Strings Folders = Under.SearchPath;
    Folders.push_back(parent_path(Path).str());
    Headers Found;
    Strings States;
    for (const std::string &Name : llvm::concat<const std::string>(fileAt(Path).Named, Under.Named))
      for (const std::string &Folder : Folders) {
        std::string Header = Name.starts_with("/") ? Name : (Twine(Folder) + "/" + Name).str();
        // Even one that was not read counts: GCC skips a `#pragma once` header that has a twin.
        const Digest &Content = Contents.get(Header, [&] {
          auto Text = isFile(Header) ? llvm::expectedToStdOptional(readText(Header)) : std::nullopt;
          return Text ? digestOfParts({realPath(Header), digestOf(*Text)}) : "";
        });
        if (Content.empty())
          continue;
        States.push_back(Header + Content);
        Found.Paths.push_back(std::move(Header));
      }
    Found.State = digestOfParts(States);
    return Found;
  });
}

/// Nothing if one of \p Inputs cannot be relied on.
std::optional<Digest> SourceScanner::stateOf(ArrayRef<std::string> Inputs, const Setting &Under) {
  Strings Parts;
  for (const std::string &Path : Inputs) {
    if (fileAt(Path).Content.empty())
      return std::nullopt;
    Parts.push_back(fileAt(Path).Content + headersNamedIn(Path, Under).State);
  }
  return digestOfParts(Parts);
}

SourceScan SourceScanner::scan(const LibrarySource &Source) {
  const Setting &Under = settingOf(Source.With);
  if (Under.Identity.empty())
    return preprocessSource(Shop, Source);
  Digest Key = digestOfParts({Source.With.key(), Under.Identity, Source.Path});
  if (auto Record = decode<std::pair<Digest, SourceScan>>(Shop.Store.load("scan", Key));
      Record && Record->first == stateOf(Record->second.Inputs, Under))
    return std::move(Record->second);
  SourceScan Result = preprocessSource(Shop, Source);
  std::optional<Digest> State = stateOf(Result.Inputs, Under);
  // The state may have been taken before an edit, and the scan after it. A compiler that does not
  // list even the source may have left out more.
  if (State && llvm::is_contained(Result.Inputs, Source.Path) &&
      !Shop.Folder.isOlderThanAny(Result.Inputs) &&
      llvm::none_of(Result.Inputs, [&](const std::string &Path) {
        return Shop.Folder.isOlderThanAny(headersNamedIn(Path, Under).Paths);
      }))
    Shop.Store.store("scan", Key, encode(std::pair(*State, Result)));
  return Result;
}

} // namespace docproof
