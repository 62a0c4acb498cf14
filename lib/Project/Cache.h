// Reports from earlier runs. An entry is found by everything that was asked,
// and holds while every file that the analysis looked for holds what it did.
// Whatever goes wrong here costs only time.

#ifndef THINICE_PROJECT_CACHE_H
#define THINICE_PROJECT_CACHE_H

#include "Project/Digests.h"
#include "Project/Job.h"

namespace thinice {

class Cache {
public:
  /// With an empty \p Folder, nothing is ever found or kept.
  explicit Cache(std::string Folder);

  std::optional<Report> find(const Job &Work);
  void store(const Job &Work, const Report &Result);
  /// For the key of a job that depends on the \p Inputs of \p Work.
  uint64_t digest(const Job &Work, llvm::ArrayRef<Input> Inputs);
  /// Removes the entries least recently used, down to the size limit.
  void prune() const;

private:
  std::string folderOf(const Job &Work) const;
  std::string pathOf(const Job &Work) const;

  std::string Folder;
  /// What all keys share: this program, its LLVM and its environment.
  std::vector<std::string> Common;
  Digests Files;
  bool Grew = false;
};

} // namespace thinice

#endif
