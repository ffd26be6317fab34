// A block is not yet an example. It may be another block's output, hidden set-up code, the next part
// of an earlier block, or code that nobody asked to check. The Assembler decides which, in the same way
// for every format:
//
//     a block of code, "Output:", a block of text   ->  one example that states its output
//     two blocks of prompts under one heading       ->  one example with the steps of both

#ifndef DOCPROOF_EXTRACT_ASSEMBLE_H
#define DOCPROOF_EXTRACT_ASSEMBLE_H

#include "lib/extract/Block.h"
#include "lib/extract/Directives.h"

#include <functional>
#include <set>

namespace docproof {

/// The executable that takes blocks with a tag, or an empty string.
using RunnerLookup = std::function<std::string(StringRef Tag)>;

class Assembler {
public:
  Assembler(Document &Into, RunnerLookup FindRunner);

  /// Takes the blocks of one comment, or of a whole page.
  void add(ArrayRef<Block> Blocks, const std::optional<Attachment> &Comment);

  /// Adds the examples and the warnings to the document.
  void finish(const Leftovers &Odd);

private:
  /// An example that later blocks may still add to.
  struct Draft {
    Example Subject;
    /// How far it is checked; Stated means not at all.
    BlockPolicy Asked = BlockPolicy::Stated;
    std::vector<Location> Blocks;
    /// The code as it would be read with no markers.
    Lines Unmarked;
    bool HasHoles = false;
    /// The comments that seem to state a result, but cannot be checked.
    std::vector<Remark> UnreadClaims;
  };

  /// The drafts of blocks that go on from each other.
  struct Series {
    std::optional<size_t> Running;
    std::vector<size_t> CompiledOnly;
  };

  Draft &join(Series &Blocks, const Block &From, const Directives &Given,
              const std::optional<Attachment> &Comment);
  Draft &start(const Block &First, const std::optional<Attachment> &Comment);
  void extend(Draft &Into, const Block &From, std::vector<Step> Steps);
  void addSetup(const Block &From, ArrayRef<Step> Steps);
  void addTranscript(const Block &From, const Block *Output,
                     const std::optional<Attachment> &Comment);
  void addPlain(const Block &From, const Block *Output, const std::optional<Attachment> &Comment);
  void addForRunner(const Block &From, const Block *Output, std::string Runner);
  bool isRepeated(const Block &From, const Block *Output);
  void noteUnreadClaims(Draft &Target, ArrayRef<Step> Steps) const;
  bool isPlainCode(const Block &From) const;
  BlockPolicy policyFor(const Block &From, const Directives &Given, ArrayRef<Step> Steps) const;
  Location locate(const Line &Text) const;

  // In AssembleProblems.cpp.
  void reportUnclosed(const Block &From, const std::optional<Attachment> &Comment);
  void reportUnread(const Block &From, const std::optional<Attachment> &Comment);
  void reportForeign(const Block &From, const std::optional<Attachment> &Comment);
  void reportPage(const Block &From);
  void addMalformed(const Block &From, const std::optional<Attachment> &Comment,
                    const Twine &Message);
  void warnOfNearMiss(const Line &Text);

  Document &Into;
  const Config &Settings;
  RunnerLookup FindRunner;
  std::vector<Draft> Drafts;
  std::vector<std::shared_ptr<const Snippet>> Setup;
  /// Hidden code for the next block alone.
  std::vector<std::shared_ptr<const Snippet>> Givens;
  /// What further prompts in this section join, and what a plain block continues.
  Series Transcript;
  unsigned TranscriptSection = 0;
  std::optional<Series> Plain;
  std::shared_ptr<std::vector<Snippet>> Neighbours;
  /// The files that are checked already, each with its stated output.
  std::set<std::pair<std::string, std::string>> Included;
};

} // namespace docproof

#endif
