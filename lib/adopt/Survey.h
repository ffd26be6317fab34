// What `--init` reads of a tree before it proposes anything.

#ifndef DOCPROOF_ADOPT_SURVEY_H
#define DOCPROOF_ADOPT_SURVEY_H

#include "lib/model/Document.h"

#include <set>

namespace docproof {

struct SurveyedHeader {
  /// The tree's headers that it includes, directly or not and under any condition, and itself.
  std::set<std::string> Reached;
  /// The names that it seems to declare outside any class, each with its outermost namespace.
  std::map<std::string, std::string> Declared;
};

struct Survey {
  std::string Root;
  /// Other people's code, copies, change logs and tests, from the root.
  Strings Excluded;
  /// With the aliases that were found, and every plain block compiled.
  std::shared_ptr<Config> Settings;
  /// By path. Those that have examples are extracted.
  std::map<std::string, Document> Files;
  /// The library's headers, as against those of its tests and tools.
  std::map<std::string, SurveyedHeader> Headers;
  Language Lang = Language::Cxx;

  std::vector<const Example *> examples() const;
};

Expected<Survey> surveyTree(StringRef Root);

} // namespace docproof

#endif
