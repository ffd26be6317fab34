#include "lib/platform/Messages.h"

#include <re2/re2.h>
#include <set>

namespace docproof {

Strings parseUndefinedSymbols(StringRef Output) {
  static const RE2 Undefined(
      R"(undefined (?:reference to (?:symbol )?[`']|(?:hidden |protected )?symbol:? [`']?)([^\s',]+))",
      RE2::Latin1);
  std::set<std::string> Symbols;
  re2::StringPiece Rest(Output.data(), Output.size());
  for (std::string Symbol; RE2::FindAndConsume(&Rest, Undefined, &Symbol);)
    Symbols.insert(Symbol);
  return {Symbols.begin(), Symbols.end()};
}

std::optional<std::string> findMissingLinkInput(StringRef Output) {
  static const RE2 Absent(
      R"((?m)^(.*(?:cannot find (?:-l|'?ld|\S*\.[oa]\b)|cannot open \S*\.a\b|unable to find library|invalid linker name|)"
      R"(unable to execute command|unrecognized (?:command-line )?option|unknown argument).*)$)",
      RE2::Latin1);
  std::string Row;
  return RE2::PartialMatch({Output.data(), Output.size()}, Absent, &Row) ? std::optional(Row)
                                                                         : std::nullopt;
}

bool isLoaderComplaint(StringRef Output) {
  static const RE2 Complaint(
      "(?i)error (while loading|loading|relocating) |symbol lookup error|version `.*' not found",
      RE2::Latin1);
  return RE2::PartialMatch({Output.data(), Output.size()}, Complaint);
}

std::string withoutAssertionMessage(std::string Output) {
  static const RE2 Message(R"((program\d+: [^\n]*Assertion `.*' failed\.|Assertion failed: .*)\n$)",
                           RE2::Latin1);
  RE2::Replace(&Output, Message, "");
  return Output;
}

} // namespace docproof
