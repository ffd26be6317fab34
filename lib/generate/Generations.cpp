// Keeps a lifted name from changing what earlier steps mean.

#include "lib/generate/Arrange.h"
#include "lib/generate/Uses.h"

namespace docproof {

using Form = Item::Form;

void assignGenerations(std::vector<Placed> &Items) {
  Names InFunction;
  llvm::DenseMap<StringRef, const Placed *> Lifted;
  unsigned Newest = 0;
  for (Placed &Each : Items) {
    const Item &Code = Each.What;
    Names Used = freeWords(Code);
    if (!Each.isLifted()) {
      InFunction.insert(Used.begin(), Used.end());
      InFunction.insert(Code.Names.begin(), Code.Names.end());
      continue;
    }
    for (StringRef Word : Used)
      if (const Placed *Earlier = Lifted.lookup(Word))
        Each.Generation = std::max(Each.Generation, Earlier->Generation);
    if (Code.IsOperator || !Code.Qualifier.empty() || Code.Kind == Form::Namespace)
      continue;
    for (StringRef Name : Code.Names) {
      const Placed *Earlier = Lifted.lookup(Name);
      bool Completes =
          Earlier && (Code.IsSpecialization || Earlier->IsPrototype ||
                      (Earlier->What.Kind == Form::Type && !mentions(Earlier->What.Code, "{")));
      bool Overloads = Earlier && Code.Kind == Form::Function &&
                       Earlier->What.Kind == Form::Function &&
                       !haveSameParameters(Code, Earlier->What);
      if (Completes ||
          (Overloads && !InFunction.contains(Name) && Each.Generation <= Earlier->Generation)) {
        Each.Generation = Earlier->Generation;
      } else if (Earlier || InFunction.contains(Name)) {
        Each.Generation = ++Newest;
        if (Overloads)
          Each.Overloads = Earlier->Generation;
      }
      Lifted[Name] = &Each;
    }
  }
}

} // namespace docproof
