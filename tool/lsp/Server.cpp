#include "tool/lsp/Server.h"

#include "lib/extract/Extract.h"
#include "lib/project/ConfigFile.h"
#include "lib/project/Walk.h"
#include "lib/report/Annotations.h"
#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"
#include "tool/lsp/Protocol.h"
#include "tool/lsp/Runner.h"
#include "llvm/Support/FileSystem.h"

namespace docproof {
namespace {

constexpr StringRef RunCommand = "docproof.run";

enum Severity : uint8_t { IsError = 1, IsWarning, IsInformation };

/// What --update would do to one example.
struct QuickFix {
  /// The file as it was checked. The edits fit no other text.
  std::shared_ptr<const std::string> Original;
  json::Array Edits;
  /// The lines on which it is offered.
  unsigned FirstLine = 0;
  unsigned LastLine = 0;
};

struct Finding {
  /// The first line of the example that failed; 0 if it is about the file.
  unsigned ExampleLine = 0;
  json::Value Diagnostic;
  QuickFix Fix;
};

struct OpenFile {
  std::string Uri;
  /// As the editor has it, saved or not.
  std::string Text;
  std::vector<Finding> Findings;
};

StringRef textAt(const json::Object *Parent, StringRef Key) {
  return Parent ? Parent->getString(Key).value_or("") : "";
}

const json::Object *objectAt(const json::Object *Parent, StringRef Key) {
  return Parent ? Parent->getObject(Key) : nullptr;
}

/// An editor may add a last line break, or hide the kind that a file has.
bool isSameText(StringRef Shown, StringRef Saved) {
  return StringRef(normalizeText(Shown)).rtrim('\n') == StringRef(normalizeText(Saved)).rtrim('\n');
}

json::Value diagnosticOf(Annotation Said, const std::string &Path, SourceLines &Sources) {
  // A warning may be about an included file, whose lines mean nothing in this one.
  if (Said.Where.File != Path) {
    Said.Message = formatLocation(Said.Where) + ": " + Said.Message;
    Said.Where = {Path, 1};
  }
  auto [Begin, End] = Sources.inUtf16(Said.Where);
  return json::Object{{"range", rangeOf(Said.Where.Line, Begin, End)},
                      {"severity", static_cast<int>(Said.IsError ? IsError : IsWarning)},
                      {"source", "docproof"},
                      {"code", Said.Rule},
                      {"message", Said.Message}};
}

QuickFix fixFor(const Annotation &Failure, const FileUpdate &Update,
                std::shared_ptr<const std::string> Original) {
  QuickFix Fix{std::move(Original), {}, Failure.Subject->Where.Line, Failure.Where.Line};
  StringRef Text = Update.Original;
  for (const Edit &Change : Update.Edits) {
    if (Change.Where.Line != Failure.Where.Line)
      continue;
    size_t End = Change.Offset + Change.Length;
    Fix.Edits.push_back(json::Object{{"range", rangeIn(Text, Change.Offset, End)},
                                     {"newText", json::fixUTF8(Change.Text)}});
    Fix.LastLine = std::max(Fix.LastLine, LineTable(Text).lineOf(Text.take_front(End).end()));
  }
  return Fix;
}

/// \p Done is a check of the one file \p Path.
std::vector<Finding> findingsOf(const Outcome &Done, const std::string &Path) {
  std::vector<Annotation> All = annotationsOf(Done.Findings);
  for (const std::string &Message : Done.Findings.Errors)
    All.push_back({{Path, 1}, printable(Message), "error"});
  auto Original = std::make_shared<const std::string>(
      Done.Updates.empty() ? "" : Done.Updates.front().Original);
  SourceLines Sources;
  std::vector<Finding> Findings;
  for (const Annotation &Note : All) {
    Findings.push_back(
        {Note.Subject ? Note.Subject->Where.Line : 0, diagnosticOf(Note, Path, Sources)});
    if (Note.Subject && !Done.Updates.empty())
      Findings.back().Fix = fixFor(Note, Done.Updates.front(), Original);
  }
  return Findings;
}

class Server {
public:
  explicit Server(const Request &Base)
      : Base(Base), Runner(Base, std::bind_front(&Server::finish, this)) {}

  int serve() {
    while (std::optional<std::string> Content = Editor.receive()) {
      Expected<json::Value> Message = parseMessage(*Content);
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
  void answer(const json::Value &Id, StringRef Method, const json::Object *Parameters) {
    std::string Path = pathOfUri(textAt(objectAt(Parameters, "textDocument"), "uri"));
    if (Method == "initialize")
      Editor.reply(Id, initialize(Parameters));
    else if (!IsInitialized || IsShutDown)
      Editor.replyWithError(Id, IsShutDown ? RpcError::InvalidRequest : RpcError::NotInitialized,
                            "the server is not running");
    else if (Method == "shutdown")
      Editor.reply(Id, shutDown());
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

  json::Value shutDown() {
    IsShutDown = true;
    return nullptr;
  }

  json::Value initialize(const json::Object *Parameters) {
    // Paths in messages, and a project without a configuration, start from the current directory.
    if (std::string Root = pathOfUri(textAt(Parameters, "rootUri"));
        !std::exchange(IsInitialized, true))
      std::ignore = llvm::sys::fs::set_current_path(Root);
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
      File->second.Findings.clear();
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
    for (const Example &Subject : File.Examples)
      Lenses.push_back(json::Object{
          {"range", rangeOf(Subject.Where.Line, 1, 1)},
          {"command",
           json::Object{{"title", Subject.Asks.CompileOnly ? "compile" : "run"},
                        {"command", RunCommand},
                        {"arguments", json::Array{Files[Path].Uri, Subject.Where.Line}}}}});
    return Lenses;
  }

  json::Array fixesFor(const std::string &Path, const json::Object *Range) {
    auto LineAt = [&](StringRef End) {
      const json::Object *Position = objectAt(Range, End);
      return (Position ? Position->getInteger("line").value_or(-1) : -1) + 1;
    };
    std::scoped_lock Lock(Mutex);
    if (!Files.contains(Path))
      return {};
    const OpenFile &File = Files[Path];
    json::Array Actions;
    for (const auto &[ExampleLine, Diagnostic, Fix] : File.Findings) {
      if (Fix.Edits.empty() || LineAt("start") > Fix.LastLine || LineAt("end") < Fix.FirstLine ||
          !isSameText(File.Text, *Fix.Original))
        continue;
      json::Object Changes;
      Changes[File.Uri] = json::Array(Fix.Edits);
      Actions.push_back(json::Object{{"title", "Write the actual output"},
                                     {"kind", "quickfix"},
                                     {"diagnostics", json::Array{Diagnostic}},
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
    std::erase_if(File.Findings, [&](const Finding &Failure) {
      return !Asked.Line || Failure.ExampleLine == 0 || Failure.ExampleLine == Asked.Line;
    });
    llvm::append_range(File.Findings, findingsOf(Done, Asked.Path));
    publish(File);
    if (Asked.Line)
      Editor.notify(
          "window/showMessage",
          json::Object{{"type", static_cast<int>(Findings.exitStatus() ? IsError : IsInformation)},
                       {"message", "docproof: " + formatSummary(Findings)}});
  }

  void publish(const OpenFile &File) {
    json::Array Diagnostics;
    for (const Finding &Failure : File.Findings)
      Diagnostics.push_back(Failure.Diagnostic);
    Editor.notify("textDocument/publishDiagnostics",
                  json::Object{{"uri", File.Uri}, {"diagnostics", std::move(Diagnostics)}});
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
