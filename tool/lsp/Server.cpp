#include "tool/lsp/Server.h"

#include "lib/extract/Extract.h"
#include "lib/project/ConfigFile.h"
#include "lib/project/Walk.h"
#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"
#include "tool/lsp/Protocol.h"
#include "tool/lsp/Runner.h"

#include <unistd.h>

namespace docproof {
namespace {

constexpr StringRef RunCommand = "docproof.run";

enum Severity : uint8_t { IsError = 1, IsWarning, IsInformation };

struct OpenFile {
  std::string Uri;
  /// As the editor has it, saved or not.
  std::string Text;
  /// By the first line of their example; 0 for those of the file.
  std::multimap<unsigned, json::Value> Diagnostics;
  std::optional<FileUpdate> Fixes;
};

StringRef textAt(const json::Object *Parent, StringRef Key) {
  return Parent ? Parent->getString(Key).value_or("") : "";
}

const json::Object *objectAt(const json::Object *Parent, StringRef Key) {
  return Parent ? Parent->getObject(Key) : nullptr;
}

json::Value diagnostic(SourceLines &Sources, const Remark &Said, Severity Level, StringRef Code) {
  auto [Begin, End] = Sources.inUtf16(Said.Where);
  return json::Object{{"range", rangeOf(Said.Where.Line, Begin, End)},
                      {"severity", static_cast<int>(Level)},
                      {"source", "docproof"},
                      {"code", Code},
                      {"message", printable(StringRef(Said.Message).rtrim())}};
}

class Server {
public:
  explicit Server(const Request &Base)
      : Base(Base), Runner(Base, std::bind_front(&Server::finish, this)) {}

  int serve() {
    while (std::optional<std::string> Content = Editor.receive()) {
      Expected<json::Value> Message = parse(*Content);
      const json::Object *Fields = Message ? Message->getAsObject() : nullptr;
      const json::Value *Id = Fields ? Fields->get("id") : nullptr;
      StringRef Method = textAt(Fields, "method");
      if (!Message)
        Editor.replyWithError(nullptr, RpcError::Parse, toString(Message.takeError()));
      else if (Method == "exit")
        break;
      else if (Method.empty() && !(Fields && (Fields->get("result") || Fields->get("error"))))
        Editor.replyWithError(Id ? *Id : nullptr, RpcError::InvalidRequest,
                              "a message needs a method");
      else if (Id && !Method.empty())
        answer(*Id, Method, objectAt(Fields, "params"));
      else if (IsInitialized && !IsShutDown)
        notice(Method, objectAt(Fields, "params"));
    }
    return IsShutDown ? 0 : 1;
  }

private:
  /// LLVM's parser recurses without a limit.
  static Expected<json::Value> parse(StringRef Content) {
    constexpr int Deepest = 200;
    int Depth = 0;
    bool IsInString = false;
    for (size_t I = 0; I < Content.size() && Depth <= Deepest; ++I)
      if (Content[I] == '\\')
        ++I;
      else if (!(IsInString ^= Content[I] == '"'))
        Depth += StringRef("[{").contains(Content[I]) - StringRef("]}").contains(Content[I]);
    return Depth > Deepest ? makeError("the message is nested too deeply") : json::parse(Content);
  }

  void answer(const json::Value &Id, StringRef Method, const json::Object *Parameters) {
    std::string Path = pathOfUri(textAt(objectAt(Parameters, "textDocument"), "uri"));
    if (Method == "initialize")
      Editor.reply(Id, initialize(Parameters));
    else if (!IsInitialized || IsShutDown)
      Editor.replyWithError(Id, IsShutDown ? RpcError::InvalidRequest : RpcError::NotInitialized,
                            "the server is not running");
    else if ((IsShutDown = Method == "shutdown"))
      Editor.reply(Id, nullptr);
    else if (Method == "textDocument/codeLens")
      Editor.reply(Id, lensesOf(Path));
    else if (Method == "textDocument/codeAction")
      Editor.reply(Id, fixesFor(Path, objectAt(Parameters, "range")));
    else if (Method != "workspace/executeCommand")
      Editor.replyWithError(Id, RpcError::NoSuchMethod, "docproof does not offer " + Method);
    else if (Error Failure = runOne(Parameters))
      Editor.replyWithError(Id, RpcError::InvalidParameters, toString(std::move(Failure)));
    else
      Editor.reply(Id, nullptr);
  }

  json::Value initialize(const json::Object *Parameters) {
    // Paths in messages, and a project without a configuration, start from the current directory.
    if (std::string Root = pathOfUri(textAt(Parameters, "rootUri"));
        !std::exchange(IsInitialized, true))
      std::ignore = chdir(Root.c_str());
    return json::Object{
        {"serverInfo", json::Object{{"name", "docproof"}, {"version", DOCPROOF_VERSION}}},
        {"capabilities",
         json::Object{
             {"textDocumentSync", json::Object{{"openClose", true},
                                               {"change", 1},
                                               {"save", json::Object{{"includeText", false}}}}},
             {"codeActionProvider", json::Object{{"codeActionKinds", json::Array{"quickfix"}}}},
             {"codeLensProvider", json::Object{{"resolveProvider", false}}},
             {"executeCommandProvider", json::Object{{"commands", json::Array{RunCommand}}}}}}};
  }

  void notice(StringRef Method, const json::Object *Parameters) {
    const json::Object *Document = objectAt(Parameters, "textDocument");
    std::string Path = pathOfUri(textAt(Document, "uri"));
    std::unique_lock Lock(Mutex);
    if (Method == "textDocument/didOpen" && (kindOfFile(Path) || isBareHeader(Path)))
      Files[Path] = {textAt(Document, "uri").str(), textAt(Document, "text").str()};
    auto File = Files.find(Path);
    if (File == Files.end())
      return;
    if (const json::Array *Changes = Parameters->getArray("contentChanges");
        Changes && !Changes->empty()) {
      File->second.Text = textAt(Changes->back().getAsObject(), "text");
    } else if (Method == "textDocument/didClose") {
      File->second.Diagnostics.clear();
      publish(File->second);
      Files.erase(File);
    } else if (Method == "textDocument/didSave") {
      Lock.unlock();
      Runner.start({Path});
    }
  }

  json::Array lensesOf(const std::string &Path) {
    std::scoped_lock Lock(Mutex);
    Project Tree(Base.Project);
    auto Settings =
        Files.contains(Path) ? llvm::expectedToStdOptional(Tree.configFor(Path)) : std::nullopt;
    if (!Settings || isExcluded(Path, **Settings))
      return {};
    FileKind Kind = kindOfFile(Path).value_or(FileKind::Header);
    Document File{Path, Kind, *Settings, Files[Path].Text, Tree.rendererFor(Path, Kind)};
    llvm::consumeError(
        extractExamples(File, [&](StringRef Tag) { return Tree.runnerFor(Path, Tag); }));
    json::Array Lenses;
    for (const Example &Each : File.Examples)
      Lenses.push_back(json::Object{
          {"range", rangeOf(Each.Where.Line, 1, 1)},
          {"command", json::Object{{"title", Each.Asks.CompileOnly ? "compile" : "run"},
                                   {"command", RunCommand},
                                   {"arguments", json::Array{Files[Path].Uri, Each.Where.Line}}}}});
    return Lenses;
  }

  /// An editor may add a last line break, or hide the kind that a file has.
  static bool isSameText(StringRef Shown, StringRef Saved) {
    return StringRef(normalizeText(Shown)).rtrim('\n') ==
           StringRef(normalizeText(Saved)).rtrim('\n');
  }

  json::Array fixesFor(const std::string &Path, const json::Object *Range) {
    auto LineAt = [&](StringRef End) {
      const json::Object *Position = objectAt(Range, End);
      return (Position ? Position->getInteger("line").value_or(-1) : -1) + 1;
    };
    std::scoped_lock Lock(Mutex);
    auto File = Files.find(Path);
    if (File == Files.end() || !File->second.Fixes ||
        !isSameText(File->second.Text, File->second.Fixes->Original))
      return {};
    const FileUpdate &Fixes = *File->second.Fixes;
    json::Array Actions;
    for (const Edit &Each : Fixes.Edits) {
      auto LineOf = [&](size_t Offset) {
        return std::ranges::count(StringRef(Fixes.Original).take_front(Offset), '\n') + 1;
      };
      if (LineAt("start") > std::max<int64_t>(LineOf(Each.Offset + Each.Length), Each.Where.Line) ||
          LineAt("end") < std::min<int64_t>(LineOf(Each.Offset), Each.Where.Line))
        continue;
      json::Object Change{
          {"range", rangeIn(Fixes.Original, Each.Offset, Each.Offset + Each.Length)},
          {"newText", json::fixUTF8(Each.Text)}};
      json::Object Changes;
      Changes[File->second.Uri] = json::Array{std::move(Change)};
      Actions.push_back(json::Object{{"title", "Write the actual output"},
                                     {"kind", "quickfix"},
                                     {"edit", json::Object{{"changes", std::move(Changes)}}}});
    }
    return Actions;
  }

  Error runOne(const json::Object *Parameters) {
    const json::Array *Arguments = Parameters ? Parameters->getArray("arguments") : nullptr;
    if (textAt(Parameters, "command") != RunCommand || !Arguments || Arguments->size() != 2 ||
        !(*Arguments)[1].getAsUINT64())
      return makeError("the one command is " + RunCommand + ", with a file's URI and a line");
    std::string Path = pathOfUri((*Arguments)[0].getAsString().value_or(""));
    if (std::scoped_lock Lock(Mutex);
        !Files.contains(Path) || !isSameText(Files[Path].Text, readIfPresent(Path)))
      return makeError("save the file first");
    Runner.start({Path, static_cast<unsigned>((*Arguments)[1].getAsUINT64().value_or(0))});
    return Error::success();
  }

  void finish(const BackgroundRunner::Job &Asked, Expected<Outcome> Given) {
    Outcome Done;
    if (Error Failure = std::move(Given).moveInto(Done))
      Done.Findings.Errors.push_back(toString(std::move(Failure)));
    const Report &Findings = Done.Findings;
    std::scoped_lock Lock(Mutex);
    if (!Files.contains(Asked.Path))
      return;
    OpenFile &File = Files[Asked.Path];
    std::erase_if(File.Diagnostics, [&](const auto &Entry) {
      return !Asked.Line || Entry.first == 0 || Entry.first == Asked.Line;
    });
    SourceLines Sources;
    for (const auto &[Subject, Outcome] : Findings.Results)
      if (Outcome.failed())
        File.Diagnostics.emplace(
            Subject.Where.Line,
            diagnostic(Sources,
                       {Outcome.Where, oneLine(Outcome.Message) + "\n" + formatDetails(Outcome)},
                       IsError, nameOf(Outcome.Why)));
    for (const std::string &Each : Findings.Errors)
      File.Diagnostics.emplace(0, diagnostic(Sources, {{Asked.Path, 1}, Each}, IsError, "error"));
    for (const Remark &Each : Findings.Misses)
      File.Diagnostics.emplace(0, diagnostic(Sources, Each, IsError, "require"));
    for (const Remark &Each : Findings.Warnings)
      File.Diagnostics.emplace(0, diagnostic(Sources, Each, IsWarning, "warning"));
    for (const Remark &Each :
         Findings.StrictFaults ? ArrayRef(Findings.Unchecked) : ArrayRef<Remark>())
      File.Diagnostics.emplace(0, diagnostic(Sources, Each, IsWarning, "unchecked"));
    if (!Done.Updates.empty() || !Asked.Line)
      File.Fixes =
          Done.Updates.empty() ? std::nullopt : std::optional(std::move(Done.Updates.front()));
    publish(File);
    if (Asked.Line)
      Editor.notify(
          "window/showMessage",
          json::Object{{"type", static_cast<int>(Findings.exitStatus() ? IsError : IsInformation)},
                       {"message", "docproof: " + formatSummary(Findings)}});
  }

  void publish(const OpenFile &File) {
    Editor.notify(
        "textDocument/publishDiagnostics",
        json::Object{{"uri", File.Uri},
                     {"diagnostics", json::Array(llvm::make_second_range(File.Diagnostics))}});
  }

  const Request &Base;
  Connection Editor;
  bool IsInitialized = false;
  bool IsShutDown = false;
  std::mutex Mutex;
  /// By path. The runner's thread uses them too.
  std::map<std::string, OpenFile> Files;
  BackgroundRunner Runner;
};

} // namespace

int serveEditor(const Request &Base) { return Server(Base).serve(); }

} // namespace docproof
