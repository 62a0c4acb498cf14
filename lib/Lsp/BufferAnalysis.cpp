#include "Lsp/BufferAnalysis.h"
#include "Engine/Inputs.h"
#include "Project/Database.h"
#include "Project/NoLint.h"
#include "Project/Runner.h"
#include "Support/Files.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thinice {

/// A header in a large project has too many includers for every keystroke.
static constexpr size_t MaxIncluders = 8;
static constexpr size_t MaxSourcesScanned = 64;

namespace {

class BufferAnalyser {
public:
  BufferAnalyser(StringRef File, const Workspace &Editor)
      : File(File), Real(realPath(File)), Editor(Editor),
        Factory(Editor.Checks) {
    for (const auto &Buffer : Editor.Buffers)
      if (auto Saved = MemoryBuffer::getFile(Buffer.first());
          !Saved || (*Saved)->getBuffer() != Buffer.second)
        Unsaved[Buffer.first()] = Buffer.second;
  }

  BufferReport run() {
    for (StringRef Folder = sys::path::parent_path(Real); !Folder.empty();
         Folder = sys::path::parent_path(Folder))
      for (StringRef Name :
           {".thinice.yaml", ".clang-tidy", "compile_commands.json",
            "build/compile_commands.json"})
        watch(absolutePath(Name, Folder));
    Expected<KnownCommands> Known = findCommands(File, Editor.Settings);
    if (!Known) {
      Result.Analysis.Problems = {toString(Known.takeError())};
      return std::move(Result);
    }
    for (const std::string &Source : Known->Sources)
      watch(Source);

    std::vector<Command> Commands = std::move(Known->Own);
    // Alone, a header compiles to nothing, and may not parse.
    if (!isSourceFile(File))
      Commands = includersAmong(std::move(Known->All));
    for (Command &Compile : Commands)
      Result.Analysis.append(
          runJob(std::move(Compile), /*OnlyPreprocess=*/false));
    focus();
    return std::move(Result);
  }

private:
  void watch(const std::string &Path) {
    Result.Settings.push_back({Path, stampOf(Path)});
  }

  Report runJob(Command Compile, bool OnlyPreprocess) {
    Report Outcome;
    Expected<Job> Work = Factory.create(std::move(Compile));
    if (!Work) {
      Outcome.Problems = {toString(Work.takeError())};
      return Outcome;
    }
    Work->Asked.OnlyPreprocess = OnlyPreprocess;
    Work->Asked.Unsaved = Unsaved;
    Cache None("");
    Runner{None}.run(
        *Work, [&](const Job &, Report Only) { Outcome = std::move(Only); });
    return Outcome;
  }

  std::vector<Command> includersAmong(std::vector<Command> Commands) {
    for (const auto &Buffer : Editor.Buffers)
      if (isSourceFile(Buffer.first()) &&
          none_of(Commands, [&](const Command &Compile) {
            return sourceOf(Compile) == Buffer.first();
          }))
        if (auto Guess = expectedToOptional(
                findCommands(Buffer.first(), Editor.Settings)))
          append_range(Commands, Guess->Own);

    // First the open sources, then those that name the header, then the rest.
    std::vector<std::pair<int, const Command *>> Order;
    for (const Command &Compile : Commands) {
      std::string Source = sourceOf(Compile);
      auto Text = MemoryBuffer::getFile(Source);
      bool Names =
          Text && (*Text)->getBuffer().contains(sys::path::filename(File));
      Order.emplace_back(Editor.Buffers.contains(Source) ? 0 : 2 - Names,
                         &Compile);
    }
    sort(Order);
    Order.resize(std::min(Order.size(), MaxSourcesScanned));
    std::string Stamp = stampOf(Real);
    std::vector<Command> Includers;
    for (const auto &[Rank, Compile] : Order) {
      if (Includers.size() == MaxIncluders)
        break;
      Report Scan = runJob(*Compile, /*OnlyPreprocess=*/true);
      // Without inputs it did not get as far as reading, and will say why.
      if ((Scan.Inputs.empty() && Rank < 2) ||
          any_of(Scan.Inputs, [&](const Input &Read) {
            return Read.Stamp == Stamp &&
                   (!Stamp.empty() || realPath(Read.Path) == Real);
          }))
        Includers.push_back(*Compile);
    }
    return Includers;
  }

  /// Moves each finding to its innermost place in the buffer, or drops it.
  void focus() {
    std::vector<Finding> &Findings = Result.Analysis.Findings;
    for (Finding &Found : Findings) {
      auto Inside =
          find_if(Found.Path, [&](const Place &At) { return At.File == Real; });
      if (Found.At.File == Real || Inside == Found.Path.end())
        continue;
      Found.Trail.insert(
          Found.Trail.begin(),
          {Found.At, "it is compiled into '" + Found.Function + "' here"});
      Found.At = *Inside;
    }
    erase_if(Findings,
             [&](const Finding &Found) { return Found.At.File != Real; });
    applyNoLint(Findings, Unsaved);
    consolidate(Findings);
  }

  StringRef File;
  std::string Real;
  const Workspace &Editor;
  JobFactory Factory;
  StringMap<std::string> Unsaved;
  BufferReport Result;
};

} // namespace

BufferReport analyseBuffer(StringRef File, const Workspace &Editor) {
  return BufferAnalyser(File, Editor).run();
}

} // namespace thinice
