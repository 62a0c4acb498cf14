// Follows link-time optimisation across the files of a project: compiles each
// program to bitcode, links it, probes the modules that the link optimises, and
// parses again the files of which they show something new.

#ifndef THINICE_PROJECT_LINK_H
#define THINICE_PROJECT_LINK_H

#include "Project/LinkModules.h"
#include "Project/Selection.h"
#include <set>

namespace thinice {

/// Whether some build of \p Work may use LTO. Only the parse can tell for sure.
bool mayBeLinked(const Job &Work);

class LinkCheck {
public:
  /// Tells the jobs of \p Chosen that are built with LTO how they are linked,
  /// and asks them for their bitcode. \p HasRealLinkers: Job::Links is needed.
  LinkCheck(Selection &Chosen, const Runner &Pool, bool HasRealLinkers);

  /// Takes the bitcode out of the report of a job.
  void record(const Job &Work, Report &Result);

  using Receiver = llvm::function_ref<void(const Job &, Report)>;
  /// Once all the chosen jobs are recorded. \p Receive gets further reports on
  /// them, and on the others that their code is linked into.
  void run(Receiver Receive);

  /// What could not be followed, for the user.
  std::set<std::string> Notices;
  std::set<Problem> Problems;

private:
  enum class Role : uint8_t { Chosen, Unnamed, OnlyPeer };
  struct File {
    Job *Work;
    Role Is;
    /// The user has been told why, so it is not compiled again.
    bool HasFailed = false;
  };
  /// A job, and one of its builds.
  using JobInBuild = std::pair<const Job *, std::string>;
  /// By the link's options too, in the wire format.
  using News = std::map<std::pair<JobInBuild, std::string>, LinkRequest>;

  bool isChosen(const Job *Work) const {
    return Work && Files.at(Work).Is == Role::Chosen;
  }
  void makeUnits(const std::set<JobInBuild> &Wanted, LinkRequest::Step How);
  std::set<std::string> buildsWithConstruct(const LinkedProgram &Linked);
  void compilePrograms();
  void noteNews(PlannedModule &Module, const Evidence &Gathered, News &Into);
  News probeModules();

  const Runner &Pool;
  std::vector<LinkedProgram> Programs;
  std::map<const Job *, File> Files;
  LinkObjects Objects;
  LinkModules Modules;
};

} // namespace thinice

#endif
