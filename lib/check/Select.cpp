#include "lib/check/Select.h"

#include "lib/support/Files.h"

#include <re2/re2.h>
#include <set>

namespace docproof {

static bool spans(const Example &Subject, unsigned Number) {
  unsigned Last = Subject.Where.Line;
  if (Subject.CodeFile.empty())
    for (const Step &Current : Subject.Steps)
      for (const Lines *Part :
           {&Current.Code, &Current.Output, &Current.End.Written,
            &(Current.Summaries.empty() ? Current : Current.Summaries.back()).Output})
        Last = std::max(Last, Part->empty() ? 0 : Part->back().Number);
  return Number >= Subject.Where.Line && Number <= Last;
}

static bool documents(const Example &Subject, unsigned Number) {
  return Subject.Comment && Number >= Subject.Comment->CommentLine &&
         Number <=
             std::max({Subject.Comment->FirstLine, Subject.Comment->MacroLine, Subject.Where.Line});
}

static Error selectLines(CaseFiles &Files, const std::string &Path, ArrayRef<unsigned> Numbers) {
  auto File = std::ranges::lower_bound(
      Files, Path, {}, [](const CaseFile &File) -> const std::string & { return File.Doc.Path; });
  auto Cases = File != Files.end() && File->Doc.Path == Path ? llvm::MutableArrayRef(File->Cases)
                                                             : llvm::MutableArrayRef<Case>();
  for (Case &Subject : Cases)
    Subject.IsSelected = false;
  for (unsigned Number : Numbers) {
    // An example's own first line; else its other lines; else its comment.
    auto Starts = [](const Example &Subject, unsigned At) { return Subject.Where.Line == At; };
    bool Found = false;
    for (auto *Test : {+Starts, &spans, &documents}) {
      for (Case &Subject : Cases)
        if (Test(*Subject.TheExample, Number))
          Found = Subject.IsSelected = true;
      if (Found)
        break;
    }
    if (!Found)
      return makeError("no example at " + displayPath(Path) + ":" + Twine(Number));
  }
  return Error::success();
}

/// \p Lists hold names with commas between them, or one name that has commas.
static Error selectHeadings(CaseFiles &Files, size_t Level, ArrayRef<std::string> Lists,
                            StringRef Noun) {
  if (Lists.empty())
    return Error::success();
  auto HeadingOf = [&](const Case &Subject) -> StringRef {
    const Strings &Outline = Subject.TheExample->Outline;
    return !Subject.TheExample->Comment && Level < Outline.size() ? StringRef(Outline[Level]) : "";
  };
  std::set<StringRef> Headings;
  for (const CaseFile &File : Files)
    for (const Case &Subject : File.Cases)
      if (!HeadingOf(Subject).empty())
        Headings.insert(HeadingOf(Subject));
  std::set<StringRef> Names;
  for (StringRef List : Lists)
    for (StringRef Name : llvm::split(List, Headings.contains(List) ? '\0' : ',')) {
      if (!Headings.contains(Name.trim()))
        return makeError("no " + Noun + " named '" + Name.trim() + "' has an example" +
                         suggestNearest(Name, std::vector(Headings.begin(), Headings.end())));
      Names.insert(Name.trim());
    }
  for (CaseFile &File : Files)
    for (Case &Subject : File.Cases)
      Subject.IsSelected &= Names.contains(HeadingOf(Subject));
  return Error::success();
}

static bool isAnySelected(const CaseFiles &Files) {
  return llvm::any_of(Files, [](const CaseFile &File) {
    return std::ranges::any_of(File.Cases, &Case::IsSelected);
  });
}

Error selectByPlace(CaseFiles &Files, const Selection &Wanted) {
  for (const auto &[Path, Numbers] : Wanted.Lines)
    if (Error Failure = selectLines(Files, Path, Numbers))
      return Failure;
  if (Error Failure = selectHeadings(Files, 0, Wanted.Sections, "section"))
    return Failure;
  if (Error Failure = selectHeadings(Files, 1, Wanted.Tests, "test"))
    return Failure;
  if (Wanted.Sections.size() + Wanted.Tests.size() > 0 && !isAnySelected(Files))
    return makeError("no example is in both such a section and such a test");
  return Error::success();
}

Error selectByName(CaseFiles &Files, StringRef Filter) {
  RE2 Pattern(Filter.str(), RE2::Quiet);
  if (!Pattern.ok())
    return makeError("--filter is not a regular expression: " + Pattern.error());
  for (CaseFile &File : Files)
    for (Case &Subject : File.Cases)
      Subject.IsSelected &= RE2::PartialMatch(Subject.TheExample->Name, Pattern);
  if (!isAnySelected(Files))
    return makeError("no example's name matches '" + Filter + "'; --list shows the names");
  return Error::success();
}

void selectShard(CaseFiles &Files, const Selection &Wanted, const Project &Tree) {
  if (Wanted.Shards == 1)
    return;
  for (CaseFile &File : Files) {
    std::string Path = relativePath(File.Doc.Path, Tree.rootFor(File.Doc.Path));
    for (Case &Subject : File.Cases) {
      // A runner's blocks may depend on those before them.
      std::string Identity =
          Subject.TheExample->Runner.empty()
              ? fingerprint(*Subject.TheExample) + std::to_string(Subject.Occurrence)
              : "";
      Subject.IsSelected &= shortHash(Path + Identity) % Wanted.Shards + 1 == Wanted.Shard;
    }
  }
}

} // namespace docproof
