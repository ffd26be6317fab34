#include "lib/parse/Views.h"

#include "lib/support/Serial.h"

namespace docproof {

Expected<View> viewOf(const Workshop &Shop, const Compiler &With, const std::string &Source,
                      ArrayRef<std::string> Watched, ArrayRef<std::string> Members,
                      bool WithComments) {
  Strings Flags{WithComments ? "-C" : "-dD"};
  Encoder Parts;
  Parts(With.key(), Source, Watched, Members, Flags);
  // An InputRecord does not cover comments.
  for (const std::string &Path : WithComments ? Watched : ArrayRef<std::string>())
    Parts(digestOf(readIfPresent(Path)));
  Digest Key = digestOf(Parts.Bytes);

  auto Stored = std::make_shared<const std::optional<std::string>>(Shop.Store.load("view", Key));
  if (auto Known = decode<std::pair<InputRecord, Preprocessed>>(*Stored);
      Known && Shop.Inputs.isCurrent(With, Known->first)) {
    Preprocessed &Seen = Known->second;
    Seen.Storage = {Stored, &**Stored};
    Seen.LoadText = [&Shop, With, Source, Flags]() -> Expected<std::shared_ptr<const std::string>> {
      Expected<Preprocessing> Done = preprocess(Shop, With, Source, Flags);
      if (!Done)
        return Done.takeError();
      return std::make_shared<const std::string>(std::move(Done->Text).value_or(""));
    };
    return View{std::move(Seen)};
  }

  Expected<Preprocessing> Done = preprocess(Shop, With, Source, Flags);
  if (!Done)
    return Done.takeError();
  if (!Done->Text)
    return View{.Messages = std::move(Done->Messages)};
  Journal::Timer Timing(Shop.Log, "read preprocessed text");
  Preprocessed Seen = readPreprocessed(std::move(*Done->Text), Watched, Members);
  if (auto Record = Shop.Store.isOn()
                        ? Shop.Inputs.record(With, Seen.Read, Shop.Folder.madeAt(), Source)
                        : std::nullopt)
    Shop.Store.store("view", Key,
                     encode(std::pair<const InputRecord &, const Preprocessed &>(*Record, Seen)));
  return View{std::move(Seen)};
}

} // namespace docproof
