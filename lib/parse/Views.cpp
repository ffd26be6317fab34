#include "lib/parse/Views.h"

#include "lib/support/Serial.h"

#include <re2/re2.h>

namespace docproof {

/// A preprocessor that fails leaves no output, but `-H` lists the files as it reads them.
static void rememberFailure(const BuildServices &Services, const Compiler &With,
                            const std::string &Source, const Digest &Key,
                            const std::string &Messages) {
  auto Again = llvm::expectedToStdOptional(preprocess(Services, With, Source, {"-H"}));
  if (!Again || Again->Text)
    return;
  Strings Read;
  for (StringRef Row : llvm::split(Again->Messages, '\n'))
    if (Row.starts_with(".") && Row.ltrim('.').starts_with(" /"))
      Read.push_back(Row.ltrim('.').drop_front().str());
  // Any other failure may be the machine's.
  static const RE2 IsPlaced(R"(:\d+: (fatal )?error: )", RE2::Latin1);
  if (RE2::PartialMatch(Messages, IsPlaced) && !With.hasFlag({"-include", "-imacros"}))
    if (auto Record = Services.Inputs.record(With, Read, Services.Folder.madeAt(), Source))
      Services.Store.store("unviewable", Key, encode(std::pair(*Record, Messages)));
}

Expected<View> viewOf(const BuildServices &Services, const Compiler &With,
                      const std::string &Source, ArrayRef<std::string> Watched, bool WithComments) {
  Strings Flags = WithComments ? Strings{"-C"} : Strings{"-dD", "-dI"};
  Encoder Parts;
  Parts(With.key(), Source, Watched, Flags);
  // An InputRecord does not cover comments.
  for (const std::string &Path : WithComments ? Watched : ArrayRef<std::string>())
    Parts(digestOf(readIfPresent(Path)));
  Digest Key = digestOf(Parts.Bytes);

  auto Stored =
      std::make_shared<const std::optional<std::string>>(Services.Store.load("view", Key));
  if (auto Cached = decode<std::pair<InputRecord, Preprocessed>>(*Stored);
      Cached && Services.Inputs.isCurrent(With, Cached->first)) {
    Preprocessed &Contents = Cached->second;
    Contents.Storage = {Stored, &**Stored};
    Contents.LoadText = [&Services, With, Source,
                         Flags]() -> Expected<std::shared_ptr<const std::string>> {
      Expected<Preprocessing> Done = preprocess(Services, With, Source, Flags);
      if (!Done)
        return Done.takeError();
      return std::make_shared<const std::string>(std::move(Done->Text).value_or(""));
    };
    return View{std::move(Contents)};
  }
  if (auto Cached =
          decode<std::pair<InputRecord, std::string>>(Services.Store.load("unviewable", Key));
      Cached && Services.Inputs.isCurrent(With, Cached->first))
    return View{.Messages = std::move(Cached->second)};

  Expected<Preprocessing> Done = preprocess(Services, With, Source, Flags);
  if (!Done)
    return Done.takeError();
  if (!Done->Text && Services.Store.isOn())
    rememberFailure(Services, With, Source, Key, Done->Messages);
  if (!Done->Text)
    return View{.Messages = std::move(Done->Messages)};
  const Strings &SearchPath = Services.Inputs.factsOf(With).SearchPath;
  Journal::Timer Timing(Services.Log, "read preprocessed text");
  Preprocessed Contents = readPreprocessed(std::move(*Done->Text), Watched, SearchPath);
  if (auto Record = Services.Store.isOn() ? Services.Inputs.record(With, Contents.Read,
                                                                   Services.Folder.madeAt(), Source)
                                          : std::nullopt)
    Services.Store.store(
        "view", Key,
        encode(std::pair<const InputRecord &, const Preprocessed &>(*Record, Contents)));
  return View{std::move(Contents)};
}

} // namespace docproof
