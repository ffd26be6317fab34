#include "lib/project/BuiltObjects.h"

#include "lib/support/Files.h"

#include "lib/project/FindBuild.h"
#include "lib/project/LinkSteps.h"
#include "lib/support/Process.h"
#include "llvm/Support/DataExtractor.h"

namespace docproof {

constexpr int64_t Millisecond = 1'000'000;

BuiltObjects::BuiltObjects(std::string Folder, const Database &Listed)
    : Folder(std::move(Folder)), ConfiguredAt(changeTime(Listed.Path).value_or(INT64_MAX)) {
  if (std::string Name = findNinjaConfiguration(this->Folder, Listed); !Name.empty())
    NinjaFile = "build-" + Name + ".ninja";
}

/// `.ninja_deps` in version 4 is a run of records, each after its size. One with the size's top bit
/// set has an object's number, its time and its inputs' numbers. Any other gives a path the next number.
BuiltObjects::NinjaLogs BuiltObjects::readNinjaLogs() const {
  NinjaLogs Result;
  std::string Bytes = readIfPresent(Folder + "/.ninja_deps");
  constexpr StringRef Signature = "# ninjadeps\n";
  llvm::DataExtractor Data(Bytes, llvm::sys::IsLittleEndianHost, 0);
  uint64_t At = Signature.size();
  if (!StringRef(Bytes).starts_with(Signature) || Data.getU32(&At) != 4)
    return {};
  while (At + 4 < Bytes.size()) {
    uint32_t Head = Data.getU32(&At);
    uint64_t End = At + (Head & INT32_MAX);
    if (End > Bytes.size() || End < At + 4 || End % 4 != 0)
      break;
    if (Head <= INT32_MAX) {
      Result.Paths.push_back(resolvePath(Folder, StringRef(Bytes).slice(At, End - 4).rtrim('\0')));
    } else if (uint32_t Object = Data.getU32(&At); Object < Result.Paths.size()) {
      NinjaRecord &Record =
          Result.ByObject[Result.Paths[Object]] = {static_cast<int64_t>(Data.getU64(&At))};
      while (At < End)
        Record.Inputs.push_back(std::min<uint32_t>(Data.getU32(&At), Result.Paths.size() - 1));
    }
    At = End;
  }
  std::string Log = readIfPresent(Folder + "/.ninja_log");
  int64_t LoggedAt = writeTime(Folder + "/.ninja_log").value_or(0);
  for (StringRef Row : llvm::split(Log, '\n')) {
    llvm::SmallVector<StringRef> Fields;
    Row.split(Fields, '\t');
    int32_t Start = 0;
    int32_t End = 0;
    if (Fields.size() == 5 && llvm::to_integer(Fields[0], Start) &&
        llvm::to_integer(Fields[1], End)) {
      NinjaRecord &Record = Result.ByObject[resolvePath(Folder, Fields[3])];
      Record.Began = Start * Millisecond;
      Record.Took = (End * Millisecond) - Record.Began;
      Result.LastBuildAt = LoggedAt - (End * Millisecond);
    }
  }
  return Result;
}

std::optional<BuiltObject> BuiltObjects::find(const CompileCommand &Command) const {
  std::optional<int64_t> WrittenAt = writeTime(Command.Output);
  if (!WrittenAt || !Command.HasOwnObject)
    return std::nullopt;
  BuiltObject Found{Command.Output};
  const NinjaLogs &Ninja = Logs.get("", [&] { return readNinjaLogs(); });
  if (auto Record = Ninja.ByObject.find(Command.Output); Record != Ninja.ByObject.end()) {
    if (Record->second.WrittenAt != *WrittenAt || Record->second.Took < 0)
      return std::nullopt;
    Found.StartedAt = *WrittenAt - Record->second.Took;
    // That is too early by the time that the compiler took to exit, which would cast doubt on an
    // edit just before the build. The log is exact, but only for an object of the last build.
    if (int64_t Logged = Ninja.LastBuildAt + Record->second.Began;
        Logged < std::min(*WrittenAt, Found.StartedAt + (100 * Millisecond)))
      Found.StartedAt = std::max(Found.StartedAt, Logged);
    for (uint32_t Input : Record->second.Inputs)
      Found.Inputs.push_back(Ninja.Paths[Input]);
  } else {
    Found.StartedAt = std::min(*WrittenAt, writeTime(Command.Output + ".d").value_or(0));
    for (const std::string &Input : parseMakeRule(readIfPresent(Command.Output + ".d")))
      Found.Inputs.push_back(resolvePath(Command.Directory, Input));
  }
  // From C++20 on, CMake writes where a source's modules are just before it compiles it. That only
  // follows from the source, and the modules have a check of their own.
  std::erase(Found.Inputs, Command.Output + ".modmap");
  // What went into a precompiled header is not listed with those who use it.
  bool IsComplete =
      Command.PrecompiledHeader.empty() && llvm::any_of(Found.Inputs, [&](StringRef Input) {
        return realPath(Input) == Command.Source;
      });
  return IsComplete && *WrittenAt > ConfiguredAt ? std::optional(std::move(Found)) : std::nullopt;
}

Strings BuiltObjects::loggedInputsOf(StringRef Output) const {
  const NinjaLogs &Ninja = Logs.get("", [&] { return readNinjaLogs(); });
  Strings Paths;
  for (uint32_t Input : Ninja.ByObject.lookup(Output).Inputs)
    Paths.push_back(Ninja.Paths[Input]);
  return Paths;
}

Expected<std::string> BuiltObjects::askNinja(ArrayRef<std::string> Outputs) const {
  auto Temporary = Scratch::create();
  if (!Temporary)
    return Temporary.takeError();
  // Under another file's name it does not ask to configure first.
  std::string Wrapper = (*Temporary)->newPath("dry", ".ninja");
  if (Error Failure = writeFile(Wrapper, "include " + NinjaFile + "\n"))
    return Failure;
  std::string Ninja =
      cmakeCacheEntry(readIfPresent(Folder + "/CMakeCache.txt"), "CMAKE_MAKE_PROGRAM");
  Strings Command{Ninja.empty() ? "ninja" : Ninja, "-n", "-d", "explain", "-f", Wrapper};
  llvm::append_range(Command, Outputs);
  Expected<Completion> DryRun = runToEnd({Command, Folder}, std::chrono::minutes(1));
  if (!DryRun)
    return DryRun.takeError();
  if (!DryRun->succeeded())
    return makeError(StringRef(DryRun->Output).rtrim());
  return DryRun->Output;
}

bool BuiltObjects::wasRunAsListed(const CompileCommand &Command, int64_t WrittenAt) const {
  return WrittenAt > ConfiguredAt ||
         llvm::expectedToStdOptional(askNinja(relativePath(Command.Output, Folder)))
             .value_or("")
             .contains("no work to do");
}

Error BuiltObjects::checkCommandsOf(ArrayRef<std::string> Outputs) const {
  Strings Older;
  llvm::copy_if(Outputs, std::back_inserter(Older), [&](StringRef Output) {
    return writeTime(resolvePath(Folder, Output)).value_or(INT64_MAX) <= ConfiguredAt;
  });
  if (Older.empty())
    return Error::success();
  llvm::sort(Older);
  auto Shown = [&](StringRef Output) { return displayPath(resolvePath(Folder, Output)); };
  Expected<std::string> Reasons = askNinja(Older);
  if (!Reasons)
    return makeError("cannot ask Ninja whether " + Shown(Older.front()) +
                     " is current: " + toString(Reasons.takeError()));
  for (const std::string &Output : Older)
    if (Reasons->contains("command line changed for " + Output + "\n"))
      return makeError("the command that generates " + Shown(Output) + " has changed; build first");
  return Error::success();
}

} // namespace docproof
