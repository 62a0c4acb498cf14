#include "Lsp/Session.h"
#include "Engine/Analysis.h"
#include "Project/Database.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "Support/Wire.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/xxhash.h"
#include <sched.h>
#include <unistd.h>

using namespace llvm;
using json::Array;
using json::Object;

namespace thinice {

/// The pause in typing after which an analysis starts.
static constexpr std::chrono::milliseconds Debounce(250);
static constexpr std::chrono::seconds SettingsCheckInterval(1);

static std::string textAt(const json::Value &Root,
                          std::initializer_list<StringRef> Keys) {
  return jsonAt(Root, Keys).getAsString().value_or("").str();
}

void Session::fromEditor(StringRef Body) {
  // clangd complains about a malformed message itself.
  std::optional<json::Value> Message = expectedToOptional(parseJson(Body));
  if (!Message)
    return;
  std::string Method = textAt(*Message, {"method"});
  const json::Value &Parameters = jsonAt(*Message, {"params"});
  std::string Uri = textAt(Parameters, {"textDocument", "uri"});
  auto Known = Documents.find(Uri);

  if (const json::Value &Id = jsonAt(*Message, {"id"});
      Id != nullptr &&
      (Method == "initialize" || Method == "textDocument/codeAction"))
    Awaited.insert_or_assign(to_string(Id), *Message);
  if (Method == "initialize")
    initialise(Parameters);
  else if (Method == "workspace/didChangeConfiguration")
    configure(jsonAt(Parameters, {"settings"}));
  else if (Method == "textDocument/didOpen")
    open(Uri, Parameters);
  else if (Method == "textDocument/didChange" && Known != Documents.end())
    change(Known->second, Parameters);
  else if (Method == "textDocument/didClose" && Known != Documents.end())
    close(Uri);
  else if (Method == "textDocument/didSave" ||
           Method == "workspace/didChangeWatchedFiles")
    recheckAll();
  else if (Method == "shutdown")
    while (!Documents.empty())
      close(Documents.begin()->first);
}

void Session::initialise(const json::Value &Parameters) {
  const json::Value &Options = jsonAt(Parameters, {"initializationOptions"});
  ClangdSettings &Settings = Editor.Settings;
  if (std::string Folder = textAt(Options, {"compilationDatabasePath"});
      !Folder.empty())
    Settings.DatabaseFolder = absolutePath(Folder);
  Settings.FallbackFlags = jsonStrings(jsonAt(Options, {"fallbackFlags"}));
  configure(Options);
  const json::Value &Abilities =
      jsonAt(Parameters, {"capabilities", "textDocument"});
  Wording.TakesCodeActions =
      jsonAt(Abilities, {"codeAction", "codeActionLiteralSupport"})
          .getAsObject();
  Wording.TakesRelatedInformation =
      jsonAt(Abilities, {"publishDiagnostics", "relatedInformation"}) == true;
}

void Session::configure(const json::Value &Settings) {
  const Object *Changes =
      jsonAt(Settings, {"compilationDatabaseChanges"}).getAsObject();
  if (!Changes)
    return;
  for (const auto &[File, Change] : *Changes)
    if (auto Arguments = jsonStrings(jsonAt(Change, {"compilationCommand"}));
        !Arguments.empty())
      Editor.Settings.PushedCommands[realPath(File)] = {
          textAt(Change, {"workingDirectory"}), File.str(), Arguments, ""};
  for (auto &[Uri, Open] : Documents)
    schedule(Open);
}

void Session::open(const std::string &Uri, const json::Value &Parameters) {
  std::optional<std::string> Path = Wording.pathOf(Uri);
  auto Text = jsonAt(Parameters, {"textDocument", "text"}).getAsString();
  if (!Path || !Text || (!isSourceFile(*Path) && !isHeaderFile(*Path)))
    return;
  Document &Opened = Documents[Uri];
  Opened.Uri = Uri;
  Opened.Path = *Path;
  Opened.RealPath = realPath(*Path);
  Opened.Text = *Text;
  change(Opened, Parameters);
}

void Session::change(Document &Changed, const json::Value &Parameters) {
  if (const Array *Changes =
          jsonAt(Parameters, {"contentChanges"}).getAsArray())
    for (const json::Value &Change : *Changes)
      applyChange(Changed.Text, Change, Wording.Unit);
  Changed.Version = jsonAt(Parameters, {"textDocument", "version"});
  uint64_t Hash = xxh3_64bits(Changed.Text);
  if (std::optional<int64_t> Version = Changed.Version.getAsInteger())
    Changed.Hashes[*Version] = Hash;
  if (std::exchange(Changed.Hash, Hash) == Hash)
    return;
  // Even another buffer's analysis makes way, and starts again later.
  if (Analysing)
    schedule(*Analysing);
  Changed.Findings.reset();
  scheduleDependants(Changed);
  schedule(Changed);
}

void Session::close(const std::string &Uri) {
  auto Closed = Documents.extract(Uri);
  if (Analysing == &Closed.mapped())
    cancel();
  scheduleDependants(Closed.mapped());
}

void Session::cancel() {
  Worker.reset();
  Analysing = nullptr;
}

void Session::schedule(Document &Stale) {
  Stale.Due = Clock::now() + Debounce;
  Stale.MayStillHold = false;
  if (Analysing == &Stale)
    cancel();
}

void Session::recheckAll() {
  // A running analysis goes on, and its result is checked when it comes.
  for (auto &[Uri, Open] : Documents)
    if (!Open.Due) {
      Open.Due = Clock::now() + Debounce;
      Open.MayStillHold = true;
    }
}

void Session::scheduleDependants(const Document &Changed) {
  auto MayBeChanged = [&](const Input &Read) {
    return is_contained({sys::path::filename(Changed.Path),
                         sys::path::filename(Changed.RealPath)},
                        sys::path::filename(Read.Path));
  };
  for (auto &[Uri, Other] : Documents) {
    // Any source may have come to include a header, and an analysis under way
    // may read files that the last one did not.
    bool IsKnown =
        Other.Findings && isSourceFile(Other.Path) && Analysing != &Other;
    if (&Other == &Changed ||
        (IsKnown && none_of(Other.Findings->Analysis.Inputs, MayBeChanged)))
      continue;
    schedule(Other);
    // Its fix may be an edit to the text that has just changed.
    if (Other.Findings)
      for (Finding &Found : Other.Findings->Analysis.Findings)
        if (any_of(Found.Fix, [&](const Edit &Change) {
              return Change.At.File == Changed.RealPath;
            }))
          Found.Fix.clear();
  }
}

/// The buffer that was touched last is the one that the user is looking at.
Session::Document *Session::nextDue() {
  auto Urgency = [](const Document &Open) {
    return std::tuple(!Open.Findings, !Open.MayStillHold, Open.Due);
  };
  Document *Next = nullptr;
  for (auto &[Uri, Open] : Documents)
    if (Open.Due && (!Next || Urgency(Open) > Urgency(*Next)))
      Next = &Open;
  return Next;
}

Clock::time_point Session::advance() {
  Clock::time_point Now = Clock::now();
  if (Now >= NextSettingsCheck) {
    NextSettingsCheck = Now + SettingsCheckInterval;
    for (auto &[Uri, Open] : Documents)
      if (Open.Findings && !Open.Due && Analysing != &Open &&
          Open.Findings->settingsHaveChanged())
        schedule(Open);
  }
  Document *Next = nextDue();
  if (Worker || !Next)
    return NextSettingsCheck;
  if (*Next->Due > Now)
    return std::min(*Next->Due, NextSettingsCheck);

  Next->Due.reset();
  auto Work = [&](raw_ostream &Out) { wire::write(Out, analyse(*Next)); };
  if (Error Failure = Child::start(Work).moveInto(Worker)) {
    Next->Findings = BufferReport{reportFrom(std::move(Failure))};
    publish(*Next);
  } else {
    Analysing = Next;
  }
  return NextSettingsCheck;
}

BufferReport Session::analyse(const Document &Subject) const {
  // clangd and the editor come first.
  sched_param Priority{};
  sched_setscheduler(0, SCHED_BATCH, &Priority);
  (void)!nice(10);
  if (Subject.MayStillHold && Subject.Findings &&
      Subject.Findings->stillHolds())
    return *Subject.Findings;
  // A file may be open under two names.
  StringMap<std::string> Buffers{{Subject.RealPath, Subject.Text}};
  for (const auto &[Uri, Open] : Documents)
    Buffers.try_emplace(Open.RealPath, Open.Text);
  return analyseBuffer(Subject.Path, Editor, Buffers);
}

void Session::receive() {
  if (Worker->receive())
    return;
  ChildResult Ended = Worker->finish();
  Worker.reset();
  Document &Subject = *std::exchange(Analysing, nullptr);
  Subject.Findings = wire::decode<BufferReport>(Ended.Output);
  if (!Subject.Findings)
    Subject.Findings = BufferReport{reportFrom(std::move(Ended))};
  publish(Subject);
}

Dialect Session::dialectFor(const Document &Subject) const {
  Dialect Result = Wording;
  for (const auto &[Uri, Open] : Documents)
    Result.Uris[Open.RealPath] = Uri;
  Result.Uris[Subject.RealPath] = Subject.Uri;
  return Result;
}

void Session::publish(Document &Subject) {
  Array List = dialectFor(Subject).diagnostics(*Subject.Findings);
  if (!std::exchange(Subject.Shown, !List.empty()) && List.empty())
    return;
  // Otherwise clangd's are on their way, and will be merged then.
  if (Subject.ClangdHash == Subject.Hash)
    List.insert(List.begin(), Subject.ClangdDiagnostics.begin(),
                Subject.ClangdDiagnostics.end());
  Object Parameters{{"uri", Subject.Uri}, {"diagnostics", std::move(List)}};
  if (Subject.Version != nullptr)
    Parameters["version"] = Subject.Version;
  send(Object{{"jsonrpc", "2.0"},
              {"method", "textDocument/publishDiagnostics"},
              {"params", std::move(Parameters)}});
}

void Session::send(const json::Value &Message) { ToEditor(to_string(Message)); }

void Session::fromClangd(StringRef Body) {
  if (Awaited.empty() && !Body.contains("publishDiagnostics"))
    return ToEditor(Body);
  std::optional<json::Value> Message = expectedToOptional(parseJson(Body));
  if (Message && (mergeDiagnostics(*Message) || mergeReply(*Message)))
    send(*Message);
  else
    ToEditor(Body);
}

bool Session::mergeDiagnostics(json::Value &Message) {
  if (textAt(Message, {"method"}) != "textDocument/publishDiagnostics")
    return false;
  // clangd may spell the URI differently from the editor.
  std::optional<std::string> Path =
      Wording.pathOf(textAt(Message, {"params", "uri"}));
  auto Known = find_if(
      Documents, [&](const auto &Open) { return Open.second.Path == Path; });
  const Array *Theirs = jsonAt(Message, {"params", "diagnostics"}).getAsArray();
  if (Known == Documents.end() || !Theirs)
    return false;
  Document &Subject = Known->second;
  Subject.ClangdDiagnostics = *Theirs;
  Subject.ClangdHash = Subject.Hash;
  if (auto Version = jsonAt(Message, {"params", "version"}).getAsInteger()) {
    Subject.ClangdHash = Subject.Hashes[*Version];
    Subject.Hashes.erase(Subject.Hashes.begin(), Subject.Hashes.find(*Version));
  }
  Subject.Shown = false;
  if (!Subject.Findings || Subject.ClangdHash != Subject.Hash)
    return false;
  Array &List =
      *Message.getAsObject()->getObject("params")->getArray("diagnostics");
  for (json::Value &Ours : dialectFor(Subject).diagnostics(*Subject.Findings)) {
    List.push_back(std::move(Ours));
    Subject.Shown = true;
  }
  return Subject.Shown;
}

bool Session::mergeReply(json::Value &Message) {
  auto Asked = Awaited.find(to_string(jsonAt(Message, {"id"})));
  if (Asked == Awaited.end() || !Message.getAsObject() ||
      !textAt(Message, {"method"}).empty())
    return false;
  json::Value Question = std::move(Asked->second);
  Awaited.erase(Asked);
  if (textAt(Question, {"method"}) == "initialize") {
    std::string Agreed =
        textAt(Message, {"result", "capabilities", "positionEncoding"});
    if (Agreed.empty())
      Agreed = textAt(Message, {"result", "offsetEncoding"});
    if (Agreed == "utf-8" || Agreed == "utf-32")
      Wording.Unit = Agreed == "utf-8" ? Encoding::UTF8 : Encoding::UTF32;
    return false;
  }

  auto Known =
      Documents.find(textAt(Question, {"params", "textDocument", "uri"}));
  Array *Actions = Message.getAsObject()->getArray("result");
  if (Known == Documents.end() || !Known->second.Findings || !Actions)
    return false;
  Array Ours = dialectFor(Known->second)
                   .codeActions(Known->second.Findings->Analysis,
                                jsonAt(Question, {"params"}));
  Actions->insert(Actions->begin(), Ours.begin(), Ours.end());
  return !Ours.empty();
}

} // namespace thinice
