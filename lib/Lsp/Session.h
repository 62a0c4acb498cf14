// What thinice-clangd knows of an editing session: the buffers, their findings,
// and which analysis is due. It never blocks.

#ifndef THINICE_LSP_SESSION_H
#define THINICE_LSP_SESSION_H

#include "Lsp/BufferAnalysis.h"
#include "Lsp/Diagnostics.h"
#include "Support/Child.h"
#include <functional>
#include <map>

namespace thinice {

class Session {
public:
  Session(Workspace Editor, std::vector<PathMapping> Mappings,
          std::function<void(llvm::StringRef)> ToEditor)
      : Editor(std::move(Editor)), ToEditor(std::move(ToEditor)) {
    Wording.Mappings = std::move(Mappings);
  }

  /// Takes note of a message that has been passed on to clangd.
  void fromEditor(llvm::StringRef Body);
  /// Passes a message on to the editor, with thinice's part added.
  void fromClangd(llvm::StringRef Body);

  /// Starts what is due, and returns when to be called again.
  Clock::time_point advance();
  /// The running analysis's descriptor, or -1.
  int descriptor() const { return Worker ? Worker->descriptor() : -1; }
  /// Call when descriptor() is readable.
  void receive();

private:
  struct Document {
    std::string Uri;
    std::string Path;
    std::string RealPath;
    std::string Text;
    llvm::json::Value Version = nullptr;
    /// The hash of the text, for each version that clangd has yet to answer.
    std::map<int64_t, uint64_t> Hashes;
    uint64_t Hash = 0;
    llvm::json::Array ClangdDiagnostics;
    uint64_t ClangdHash = 0;
    /// Always for the present text.
    std::optional<BufferReport> Findings;
    std::optional<Clock::time_point> Due;
    /// It is due only in case a file that it read has changed on disk.
    bool MayStillHold = false;
    /// Whether the editor is showing any of thinice's diagnostics.
    bool Shown = false;
  };

  void initialise(const llvm::json::Value &Parameters);
  void configure(const llvm::json::Value &Settings);
  void open(const std::string &Uri, const llvm::json::Value &Parameters);
  void change(Document &Changed, const llvm::json::Value &Parameters);
  void close(const std::string &Uri);
  void schedule(Document &Stale);
  void scheduleDependants(const Document &Changed);
  void recheckAll();
  void cancel();
  Document *nextDue();
  /// The work of the child process.
  BufferReport analyse(const Document &Subject) const;
  Dialect dialectFor(const Document &Subject) const;
  void publish(Document &Subject);
  bool mergeDiagnostics(llvm::json::Value &Message);
  bool mergeReply(llvm::json::Value &Message);
  void send(const llvm::json::Value &Message);

  Workspace Editor;
  std::function<void(llvm::StringRef)> ToEditor;
  /// Without the names of the open files, which dialectFor() adds.
  Dialect Wording;
  std::map<std::string, Document> Documents;
  /// The requests whose replies matter, by id.
  llvm::StringMap<llvm::json::Value> Awaited;
  std::unique_ptr<Child> Worker;
  Document *Analysing = nullptr;
  Clock::time_point NextSettingsCheck;
};

} // namespace thinice

#endif
