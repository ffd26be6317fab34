#include "lib/run/ChannelReader.h"
#include "lib/run/Judge.h"
#include "test/fuzz/Fuzz.h"

using namespace docproof;

void fuzz(StringRef Input) {
  const std::string Marker(16, 'M');
  const TypeTable Types{
      .Shapes = {{0,
                  {{.Kind = TypeKind::Enum, .Name = "E", .Parts = {{.Label = "A"}}},
                   {.Kind = TypeKind::Record, .Name = "R", .Parts = {{.Label = "x"}}}}}}};
  // One byte stands for the marker, which the fuzzer would take long to find.
  std::string Stream = llvm::join(llvm::split(Input, '\xff'), Marker);
  ChannelReader Whole(Marker, Types);
  ChannelReader InParts(Marker, Types);
  std::string Pending = Stream;
  Whole.read(Pending);
  Whole.flush(Pending);
  for (size_t At = 0; At < Stream.size(); At += 7)
    InParts.read(Pending += Stream.substr(At, 7));
  InParts.flush(Pending);
  require(Whole.Observed.Stray == InParts.Observed.Stray &&
          Whole.Observed.Finished == InParts.Observed.Finished);

  Example Subject{
      .Steps = {{.Code = {{"f()", 1}}, .Output = {{"1", 2}}, .Stated = Notation::Bare}}};
  require(judge(Subject, Whole.Observed, {}, 0).failed() || Whole.Observed.Finished);
}
