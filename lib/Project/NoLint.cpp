#include "Project/NoLint.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace clang;

namespace thinice {
namespace {

/// The handler answers only for a diagnostic in flight, so this raises one.
class CommentReader : private DiagnosticConsumer {
public:
  CommentReader(StringRef Path, std::string Content)
      : Text(std::move(Content)), File(Path, Text) {
    File.get().getDiagnostics().setClient(this, /*ShouldOwnClient=*/false);
  }

  bool suppresses(const Finding &Found) {
    if (Found.At.Offset > Text.size())
      return false;
    SourceManager &Sources = File.get();
    DiagnosticsEngine &Engine = Sources.getDiagnostics();
    Check = Found.Check;
    Engine.Report(
        Sources.getComposedLoc(Sources.getMainFileID(), Found.At.Offset),
        Engine.getCustomDiagID(DiagnosticsEngine::Warning, "finding"));
    return Suppressed;
  }

private:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    SmallVector<tooling::Diagnostic, 0> Unmatched;
    Suppressed = Handler.shouldSuppress(Level, Info, Check, Unmatched,
                                        /*AllowIO=*/true,
                                        /*EnableNoLintBlocks=*/true);
  }

  std::string Text;
  SourceManagerForFile File;
  tidy::NoLintDirectiveHandler Handler;
  StringRef Check;
  bool Suppressed = false;
};

} // namespace

void applyNoLint(std::vector<Finding> &Findings,
                 const llvm::StringMap<std::string> &Unsaved) {
  llvm::StringMap<std::unique_ptr<CommentReader>> Readers;
  llvm::erase_if(Findings, [&](const Finding &Found) {
    const std::string &Path = Found.At.File;
    std::unique_ptr<CommentReader> &Reader = Readers[Path];
    if (!Reader) {
      std::string Text = Unsaved.lookup(Path);
      if (auto Saved = llvm::MemoryBuffer::getFile(Path); Saved && Text.empty())
        Text = (*Saved)->getBuffer();
      Reader = std::make_unique<CommentReader>(Path, std::move(Text));
    }
    return Reader->suppresses(Found);
  });
}

} // namespace thinice
