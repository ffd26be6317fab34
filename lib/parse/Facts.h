// What libclang is asked, and what it answers. These are plain values, as they pass between
// docproof and its helper process and are kept in the cache.

#ifndef DOCPROOF_PARSE_FACTS_H
#define DOCPROOF_PARSE_FACTS_H

#include "lib/model/Types.h"

namespace docproof {

struct Declaration {
  std::string File;
  unsigned FirstLine = 0;
  unsigned LastLine = 0;
  /// Its namespaces, its classes and its own name.
  Strings Path;
  /// The same for every declaration of one entity.
  std::string Usr;
  bool IsNamespace = false;
  /// Users can name it: not private, not deleted, not in `detail`.
  bool IsPublic = true;
  /// A field or an enumerator, which its type's example usually covers.
  bool IsPart = false;
  bool IsStatic = false;
  /// For a function: its parameters, and those of them that have no default.
  std::optional<unsigned> Parameters;
  unsigned RequiredParameters = 0;
};

struct FileOutline {
  std::vector<Declaration> All;
  /// Why some may be missing.
  std::string Problem;
};

struct Question {
  /// A preprocessed file, or with IsRaw a file whose includes are not followed.
  std::string Source;
  bool IsRaw = false;
  /// The language and its standard, as clang arguments.
  Strings Arguments;
  /// Lists the declarations in these files, given with links followed.
  Strings DeclarationsIn;
  /// Describes the expression after each typedef whose name starts with this.
  std::string MarkerPrefix;
};

struct Answer {
  /// In source order, each before those inside it.
  std::vector<Declaration> Declarations;
  std::vector<TypeShape> Types;
  /// By file that was asked about: the first error that made libclang pass over some of it.
  std::map<std::string, std::string> Problems;
};

void fieldsOf(Declaration &D, auto &Visit) {
  Visit(D.File, D.FirstLine, D.LastLine, D.Path, D.Usr, D.IsNamespace, D.IsPublic, D.IsPart,
        D.IsStatic, D.Parameters, D.RequiredParameters);
}
void fieldsOf(Question &Q, auto &Visit) {
  Visit(Q.Source, Q.IsRaw, Q.Arguments, Q.DeclarationsIn, Q.MarkerPrefix);
}
void fieldsOf(Answer &A, auto &Visit) { Visit(A.Declarations, A.Types, A.Problems); }

} // namespace docproof

#endif
