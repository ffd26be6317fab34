#include "lib/run/ChannelReader.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Endian.h"

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <re2/re2.h>

namespace docproof {
namespace {

constexpr size_t FrameHead = DocproofMarkerSize + 2;
constexpr size_t RecordHead = 3;
constexpr size_t LongestRecord = DocproofFrameSize - FrameHead - RecordHead;

template <typename T> T numberIn(StringRef Data) {
  return Data.size() < sizeof(T)
             ? 0
             : llvm::support::endian::read<T>(Data.data(), llvm::endianness::little);
}

template <typename T> std::string shortest(T Value) {
  std::array<char, 64> Buffer{};
  // A NaN's sign depends on the processor.
  if (std::isnan(Value))
    return "nan";
  return {Buffer.data(), std::to_chars(Buffer.begin(), Buffer.end(), Value).ptr};
}

std::string codePoint(uint32_t Point) {
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> Buffer{};
  char *End = Buffer.data();
  if (!llvm::ConvertCodePointToUTF8(Point, End))
    return "\\x" + llvm::utohexstr(Point, /*LowerCase=*/true);
  return StringRef(quoteForC(StringRef(Buffer.data(), End - Buffer.data())))
      .drop_front()
      .drop_back()
      .str();
}

/// Compilers add a type's module to its name, as in `Kind@geometry`.
std::string withoutModules(std::string Type) {
  static const RE2 Module(R"(@[\w.]+(:[\w.]+)?)");
  RE2::GlobalReplace(&Type, Module, "");
  return Type;
}

std::string readableType(StringRef Mangled) {
  static const RE2 AbiNamespace("__(cxx11|1)::");
  std::unique_ptr<char, decltype(&free)> Demangled(llvm::itaniumDemangle(Mangled.ltrim('*')), free);
  std::string Name = Demangled ? Demangled.get() : Mangled.str();
  RE2::GlobalReplace(&Name, AbiNamespace, "");
  return inUsersTerms(withoutModules(Name));
}

} // namespace

void ChannelReader::read(std::string &Bytes) {
  StringRef Rest = Bytes;
  for (;;) {
    size_t At = Rest.find(Marker);
    // The end may be the start of a marker.
    size_t Plain =
        At != StringRef::npos ? At : Rest.size() - std::min(Rest.size(), Marker.size() - 1);
    addOutput(Rest.take_front(Plain));
    Rest = Rest.drop_front(Plain);
    size_t Size = numberIn<uint16_t>(Rest.substr(DocproofMarkerSize));
    if (At == StringRef::npos || Rest.size() < FrameHead + Size)
      break;
    Observed.HasStarted = true;
    for (StringRef Records = Rest.substr(FrameHead, Size); Records.size() >= RecordHead;) {
      size_t Length = numberIn<uint16_t>(Records.drop_front());
      addRecord(Records.front(), Records.substr(RecordHead, Length));
      Records = Records.substr(RecordHead + Length);
    }
    Rest = Rest.drop_front(FrameHead + Size);
  }
  Bytes.erase(0, Bytes.size() - Rest.size());
}

/// Takes out the names that only generated code has. The bytes that stay keep their roles.
static void hideGeneratedNames(Printed &Subject) {
  if (!Subject.Output.contains(ExamplePrefix))
    return;
  Subject.Roles.resize(Subject.Roles.empty() ? 0 : Subject.Output.size(), matchers::Plain);
  Printed Clean;
  for (size_t Begin = 0; Begin < Subject.Output.size();) {
    size_t End = Subject.Roles.empty()
                     ? Subject.Output.size()
                     : std::min(Subject.Roles.find_first_not_of(Subject.Roles[Begin], Begin),
                                Subject.Output.size());
    Clean.Output += inUsersTerms(Subject.Output.substr(Begin, End - Begin));
    if (!Subject.Roles.empty())
      Clean.Roles.resize(Clean.Output.size(), Subject.Roles[Begin]);
    Begin = End;
  }
  Subject = std::move(Clean);
}

void ChannelReader::flush(std::string &Bytes) {
  addOutput(std::exchange(Bytes, {}));
  printValue();
  for (Observation::StepRecord &Record : llvm::make_second_range(Observed.Steps)) {
    hideGeneratedNames(Record);
    hideGeneratedNames(Record.Unmarked);
    hideGeneratedNames(Record.Aside);
  }
  for (auto &[Id, Output] : llvm::concat<std::pair<const int, Printed>>(
           Observed.MarkedOutputs, Observed.Asides, Observed.Stretches))
    hideGeneratedNames(Output);
}

void ChannelReader::addOutput(StringRef Output) {
  Volume += Output.size();
  if (Output.empty())
    return;
  printValue();
  print(Output);
}

/// Only a value has \p Roles.
static void append(Printed &Into, StringRef Output, StringRef Roles) {
  if (!Roles.empty()) {
    if (!Into.Output.empty() && !Into.Output.ends_with('\n'))
      Into.Output += '\n';
    Into.Roles.resize(Into.Output.size(), matchers::Plain);
    Into.Roles += Roles;
  }
  Into.Output += Output;
}

void ChannelReader::print(StringRef Output, StringRef Roles) {
  for (int Id : llvm::make_first_range(RunningStatements))
    append(Observed.MarkedOutputs[Id], Output, Roles);
  if (Observed.Current < 0) {
    Observed.Stray += Output;
    if (Observed.Finished)
      Observed.Afterwards += Output;
    return;
  }
  Observation::StepRecord &Step = Observed.Steps[Observed.Current];
  if (!RunningStatements.empty() && !std::exchange(Step.HasMarkedOutput, true))
    Step.Unmarked = Step;
  else if (RunningStatements.empty() && Step.HasMarkedOutput)
    append(Step.Unmarked, Output, Roles);
  Step.ValueAt = Roles.empty() ? std::string::npos : Step.Output.size();
  append(Step, Output, Roles);
}

void ChannelReader::printValue() {
  if (Printed Last = std::exchange(Value, {}); !Last.Output.empty())
    print(Last.Output, Last.Roles);
}

void ChannelReader::addCheckpoint(int Id) {
  Observation::StepRecord &Step = Observed.Steps[Observed.Current];
  Observed.MarkedOutputs[Id].Output +=
      (std::exchange(Step.HasMarkedOutput, true) ? Step.Unmarked : Step).Output;
  Step.Unmarked = {};
  Observed.Stretches[Id].Output +=
      Step.Output.substr(std::exchange(Step.Checkpointed, Step.Output.size()));
}

/// A statement that `longjmp` left has no known end, so nothing can be said to be its output.
void ChannelReader::dropRunningStatements() {
  for (int Id : llvm::make_first_range(RunningStatements))
    Observed.MarkedOutputs.erase(Id);
  RunningStatements.clear();
}

void ChannelReader::addRecord(int Kind, StringRef Data) {
  if (Kind >= DocproofRunning)
    return addEvent(Kind, numberIn<int64_t>(Data));
  Partial += Data;
  if (Data.size() == LongestRecord) {
    Volume += Data.size();
    return;
  }
  size_t Counted = Text.size() + Partial.size() - Data.size();
  addPiece(Kind, std::exchange(Partial, {}));
  for (char C : StringRef(Text).substr(Roles.size()))
    Roles += Kind == DocproofQuoted || Kind == DocproofCharacter || Kind == DocproofCodePoint
                 ? matchers::Quoted
             : Kind == DocproofText && StringRef("()[]{},").contains(C) ? matchers::Punctuation
                                                                        : matchers::Plain;
  Volume += Text.size() - std::min(Counted, Text.size());
}

std::string ChannelReader::nameEnumerator(int64_t Value) const {
  const TypeShape *Type = Types.find(keyInSignature(Signature), TypeKind::Enum);
  std::string Spelling = withoutModules(typeInSignature(Signature).str());
  StringRef Spelt = Spelling;
  // `enum { value = 3 }` is a way to write a number.
  if (Spelt.contains("unnamed enum") || Spelt.contains("anonymous enum"))
    return std::to_string(Value);
  // One that only a typedef names has no name in the debug information.
  std::string Name = Type && !Type->Name.empty() ? withoutModules(Type->Name)
                                                 : Spelt.substr(Spelt.rfind(':') + 1).str();
  for (const TypeShape &Part : Type ? ArrayRef(Type->Parts) : ArrayRef<TypeShape>())
    if (Part.Number == Value)
      return Name + "::" + Part.Label;
  return Name + "(" + std::to_string(Value) + ")";
}

void ChannelReader::addPiece(int Kind, StringRef Data) {
  auto Number = numberIn<int64_t>(Data);
  switch (Kind) {
  case DocproofText:
  case DocproofUsersText:
    Text += Data;
    break;
  case DocproofQuoted:
    Text += quoteForC(Data);
    break;
  case DocproofCharacter:
    Text += quoteForC(std::string(1, static_cast<char>(Number)), '\'');
    break;
  case DocproofCodePoint:
    Text += codePoint(static_cast<uint32_t>(Number));
    break;
  case DocproofSigned:
    Text += std::to_string(Number);
    break;
  case DocproofUnsigned:
    Text += std::to_string(static_cast<uint64_t>(Number));
    break;
  case DocproofFloat:
    Text += shortest(std::bit_cast<float>(static_cast<uint32_t>(Number)));
    break;
  case DocproofDouble:
    Text += shortest(std::bit_cast<double>(Number));
    break;
  case DocproofAddress:
    Text += "0x" + llvm::utohexstr(Number, /*LowerCase=*/true);
    break;
  case DocproofType:
    Signature = Data.str();
    break;
  case DocproofEnumerator:
    Text += nameEnumerator(Number);
    break;
  case DocproofField:
    if (const TypeShape *Type =
            Types.find(keyInSignature(Signature), TypeKind::Record, Number >> 8);
        Type && static_cast<size_t>(Number & 0xff) < Type->Parts.size())
      Text += "." + Type->Parts[Number & 0xff].Label + " = ";
    break;
  case DocproofOpaque:
    Text += "<" + withoutModules(typeInSignature(Signature).str()) + ">";
    break;
  case DocproofUnordered:
    Lists.see(Number, Text, Roles);
    break;
  case DocproofCounterexample:
    Text += Observed.Properties[Number].Text;
    break;
  default:
    break;
  }
}

void ChannelReader::addEvent(int Kind, int64_t Number) {
  // These may come in the middle of another event's text.
  if (Kind == DocproofTested) {
    Observed.Properties[Number].WasTested = true;
    return;
  }
  if (Kind == DocproofRunning) {
    Observed.Id = static_cast<pid_t>(Number);
    return;
  }
  if (Kind == DocproofAside) {
    append(Number < 0 ? Observed.Steps[Observed.Current].Aside
                      : Observed.Asides[static_cast<int16_t>(Number)],
           Value.Output, Value.Roles);
    Value = {};
  }
  printValue();
  std::string Said = std::exchange(Text, {});
  std::string SaidRoles = std::exchange(Roles, {});
  switch (Kind) {
  case DocproofStep:
    Observed.Current = static_cast<int16_t>(Number);
    dropRunningStatements();
    break;
  case DocproofMark:
    ++RunningStatements[static_cast<int16_t>(Number)];
    break;
  case DocproofUnmark:
    if (auto Open = RunningStatements.find(static_cast<int16_t>(Number));
        Open != RunningStatements.end() && --Open->second == 0)
      RunningStatements.erase(Open);
    break;
  case DocproofFrame:
    Observed.Stack.push_back({Said, static_cast<uint64_t>(Number)});
    break;
  case DocproofCheckpoint:
    addCheckpoint(static_cast<int16_t>(Number));
    break;
  case DocproofReached:
    Observed.ReachedLines.insert(Number);
    break;
  case DocproofAtEnding:
    Observed.Steps[Observed.Current].IsAtEnding = Number != 0;
    break;
  case DocproofValue:
    Value = {Said + "\n", SaidRoles + matchers::Plain};
    break;
  case DocproofLeftMain:
    dropRunningStatements();
    Observed.ProcessorTime = Duration(Number);
    break;
  case DocproofFinished:
    Observed.Finished = true;
    dropRunningStatements();
    Observed.Current = DocproofNoStep;
    Observed.ProcessorTime = Duration(Number);
    break;
  case DocproofReturned:
    Observed.Returned = true;
    break;
  case DocproofPlace:
    Place = {Said, static_cast<unsigned>(Number)};
    break;
  case DocproofAssertion:
    if (!Observed.Assertion)
      Observed.Assertion = Remark{Place, Said};
    break;
  case DocproofThrownType:
    ThrownType = readableType(Said);
    break;
  case DocproofCaught:
    Observed.Steps[Observed.Current].Caught = Thrown{ThrownType, inUsersTerms(Said)};
    break;
  case DocproofUncaught:
    Observed.Uncaught = Thrown{ThrownType, inUsersTerms(Said)};
    break;
  case DocproofSanitizer:
    if (!Observed.Finding || Observed.Finding->second.empty())
      Observed.Finding = {Observed.Finding ? Observed.Finding->first : Observed.Current, Said};
    break;
  case DocproofCause:
    Cause = static_cast<uint8_t>(Number);
    break;
  case DocproofFalsified:
    Observed.Properties[Number] = {Observed.Current, Cause, Said};
    break;
  case DocproofFirstStepAt:
    FirstStepAt = Number;
    break;
  case DocproofTimeUsed:
    // An example that exits, aborts or has its own `main` does not say how long its steps took.
    if (Observed.ProcessorTime == Duration())
      Observed.ProcessorTime =
          Duration(Number) -
          Duration(std::clamp<int64_t>(FirstStepAt, 0, std::max<int64_t>(Number, 0)));
    break;
  case DocproofServerFailed:
    Observed.ServerFailure =
        "cannot " + Said + ": " + std::generic_category().message(static_cast<int>(Number));
    break;
  case DocproofPeakMemory:
    Observed.PeakMemory = Number;
    break;
  case DocproofExited:
    Observed.How = Exit::fromWaitStatus(static_cast<int>(Number));
    break;
  default:
    break;
  }
}

} // namespace docproof
