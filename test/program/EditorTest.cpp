// docproof --lsp, as a client sees it.

#include "lib/support/Process.h"
#include "test/program/Sandbox.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <thread>

namespace docproof {
namespace {

namespace json = llvm::json;
using namespace std::chrono_literals;
using testing::AllOf;

/// Only a test that has failed waits for so long.
constexpr Duration Patience = 2min;

class Editor : public Sandbox {
protected:
  void SetUp() override {
    Server = llvm::cantFail(Process::start(
        {.Arguments = {BUILD_DIR "/bin/docproof", "--lsp", "--timeout=600"},
         .Directory = Root,
         .Environment = {"CXX=" + Cxx, "CC=" + Cc, "TMPDIR=" + Folder->path() + "/tmp",
                         "DOCPROOF_CACHE_DIR=" + Folder->path() + "/cache"}}));
  }

  void send(const std::string &Content) const {
    EXPECT_TRUE(
        Server->send("Content-Length: " + std::to_string(Content.size()) + "\r\n\r\n" + Content));
  }

  /// The next message. Its keys are sorted, and it has no white space.
  std::string receive() {
    for (;;) {
      auto [Header, Rest] = StringRef(Unread).split("\r\n\r\n");
      if (size_t Size = 0; Header.consume_front("Content-Length: ") &&
                           !Header.getAsInteger(10, Size) && Rest.size() >= Size) {
        std::string Content = Rest.take_front(Size).str();
        Unread = Rest.drop_front(Size).str();
        return Content;
      }
      if (Server->receive(Unread, Patience) != Process::Reading::Data)
        return "no message, but: " + Unread;
    }
  }

  void notify(StringRef Method, json::Object Parameters) const {
    send(llvm::formatv(
        "{0}", json::Value(json::Object{{"method", Method}, {"params", std::move(Parameters)}})));
  }

  std::string ask(StringRef Method, json::Object Parameters = {}) {
    send(llvm::formatv("{0}",
                       json::Value(json::Object{
                           {"id", 1}, {"method", Method}, {"params", std::move(Parameters)}})));
    return receive();
  }

  std::string uri() const { return "file://" + Root + "/my%20file.h"; }
  json::Object document(StringRef Text = "") const {
    return json::Object{{"textDocument", json::Object{{"uri", uri()}, {"text", Text.str()}}}};
  }

  void open(StringRef Text) {
    write("my file.h", Text);
    EXPECT_THAT(ask("initialize"), HasSubstr("capabilities"));
    notify("textDocument/didOpen", document(Text));
  }

  void type(StringRef Text) const {
    json::Object Change = document();
    Change["contentChanges"] = json::Array{json::Object{{"text", Text}}};
    notify("textDocument/didChange", std::move(Change));
  }

  void save(StringRef Text) const {
    type(Text);
    write("my file.h", Text);
    notify("textDocument/didSave", document());
  }

  /// Lines count from 0 here, as in the protocol.
  std::string fixesOn(int Line) {
    json::Object Parameters = document();
    json::Value Position = json::Object{{"line", Line}, {"character", 0}};
    Parameters["range"] = json::Object{{"start", Position}, {"end", Position}};
    return ask("textDocument/codeAction", std::move(Parameters));
  }

  std::string useLens(int Line) {
    return ask("workspace/executeCommand",
               json::Object{{"command", "docproof.run"}, {"arguments", json::Array{uri(), Line}}});
  }

  /// An example that adds \p Letter to the file `runs`.
  std::string recording(char Letter) const {
    return "/// >> std::fputc('" + std::string(1, Letter) + "', std::freopen(\"" + Root +
           "/runs\", \"a\", stderr)); std::fflush(stderr);";
  }

  std::unique_ptr<Process> Server;
  std::string Unread;
};

TEST_F(Editor, AnswersAMalformedMessageAndLivesOn) {
  EXPECT_THAT(ask("textDocument/codeLens"), HasSubstr("-32002"));
  EXPECT_THAT(ask("initialize"), HasSubstr("codeLensProvider"));
  for (const std::string &Broken : {std::string("{\"id\": "), std::string("\"\xff\""),
                                    std::string(100000, '['), std::string()}) {
    send(Broken);
    EXPECT_THAT(receive(), HasSubstr("-32700"));
  }
  Server->send("Content-Type: none\r\n\r\n");
  EXPECT_THAT(receive(), HasSubstr("needs a Content-Length"));
  for (const char *Invalid : {"[]", R"({"id": 7})", R"({"id": 7, "method": 3})"}) {
    send(Invalid);
    EXPECT_THAT(receive(), HasSubstr("-32600"));
  }
  send(R"({"method": "textDocument/didSave", "params": 3})");
  EXPECT_THAT(ask("textDocument/hover"), HasSubstr("-32601"));
  EXPECT_THAT(ask("workspace/executeCommand"), HasSubstr("-32602"));
  EXPECT_THAT(ask("shutdown"), HasSubstr("\"result\":null"));
  notify("exit", {});
  EXPECT_EQ(Server->receive(Unread, Patience), Process::Reading::Ended);
}

TEST_F(Editor, RunsOnlyTheExampleOfALens) {
  std::string Text = recording('a') + "\nvoid a();\n" + recording('b') + "\nvoid b();\n";
  open(Text);
  EXPECT_THAT(ask("textDocument/codeLens", document()),
              AllOf(HasSubstr("file.h\",1]"), HasSubstr("file.h\",3]"), HasSubstr("\"run\"")));
  type("\n" + Text);
  EXPECT_THAT(useLens(4), HasSubstr("save the file first"));
  type(Text);
  // The reply comes from one thread, and the results from another.
  std::string Said = useLens(3);
  for (int I = 0; I < 2; ++I)
    Said += receive();
  EXPECT_THAT(Said, HasSubstr("1 passed, 0 failed"));
  // Neither opening nor typing has run the other.
  EXPECT_EQ(read("runs"), "b");
}

TEST_F(Editor, ANewSaveCancelsTheRun) {
  open("");
  save(recording('a') + " std::this_thread::sleep_for(std::chrono::hours(1));\n");
  for (auto End = std::chrono::steady_clock::now() + Patience;
       read("runs").empty() && std::chrono::steady_clock::now() < End;)
    std::this_thread::sleep_for(10ms);
  ASSERT_EQ(read("runs"), "a");
  save("/// >> 1\n/// 2\n");
  EXPECT_THAT(receive(), AllOf(HasSubstr("publishDiagnostics"), HasSubstr("the output differs")));
}

TEST_F(Editor, OffersTheActualOutput) {
  const std::string Text = "/// >> std::cout << \"\xf0\x9f\x98\x80 a\";\n/// \xf0\x9f\x98\x80 b\n"
                           "/// >> 3\n/// 4\nvoid f();\n\n/// >> 5\n/// 6\nvoid g();\n";
  open(Text);
  save(Text);
  // The emoji is two UTF-16 units.
  EXPECT_THAT(receive(), HasSubstr(R"("start":{"character":7,"line":1})"));
  std::string Fixes = fixesOn(0);
  EXPECT_EQ(StringRef(Fixes).count("Write the actual output"), 1U);
  EXPECT_EQ(StringRef(Fixes).count("newText"), 2U);
  EXPECT_THAT(fixesOn(5), HasSubstr("\"result\":[]"));

  // Running one example keeps what is known of the other.
  std::string Said = useLens(7);
  for (int I = 0; I < 2; ++I)
    Said += receive();
  EXPECT_EQ(StringRef(Said).count("the output differs"), 2U);
  EXPECT_EQ(fixesOn(0), Fixes);

  type("\n" + Text);
  EXPECT_THAT(fixesOn(1), HasSubstr("\"result\":[]"));
  notify("textDocument/didClose", document());
  EXPECT_THAT(receive(), HasSubstr("\"diagnostics\":[]"));
}

TEST_F(Editor, ShowsWhatStoppedTheCheck) {
  write(".docproof.yaml", "Nonsense: 1\n");
  open("");
  save("/// >> 1;\n");
  EXPECT_THAT(receive(), HasSubstr("unknown key 'Nonsense'"));
}

TEST_F(Sandbox, NeovimShowsAFailureAndMendsIt) {
  write("a.h", "/// >> 6 * 7\r\n/// 42\r\nvoid f();\r\n");
  must("HOME=$PWD/.. nvim --headless --clean -n a.h -c 'luafile " SOURCE_DIR
       "/test/editor/neovim.lua'");
  EXPECT_EQ(read("a.h"), "/// >> 6 * 8\r\n/// 48\r\nvoid f();\r\n");
}

} // namespace
} // namespace docproof
