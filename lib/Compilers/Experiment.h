// A file in one build, through one real compiler, and what that shows.

#ifndef THINICE_COMPILERS_EXPERIMENT_H
#define THINICE_COMPILERS_EXPERIMENT_H

#include "Compilers/RealCompiler.h"
#include "Project/Job.h"

namespace thinice {

/// Does a function's IR show the symptom of the defect \p Id?
struct Question {
  std::string Id;
  /// As a finding has them.
  std::string Symbol;
  std::string Function;

  bool isAbout(const Finding &Found) const {
    return Id == Found.Id && Symbol == Found.Symbol &&
           Function == Found.Function;
  }

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Id, S.Symbol, S.Function);
  }
};

enum class Answer : uint8_t { Unknown, AtLink, Sound, Shows };

/// All that an observation depends on, apart from the files that are read.
struct Experiment {
  struct Unit {
    Words CommandLine;
    std::string Directory;
    std::string Source;

    Command command() const { return {Directory, "", CommandLine, ""}; }

    template <class Self> static auto fields(Self &S) {
      return std::tie(S.CommandLine, S.Directory, S.Source);
    }
  };

  struct Link {
    LinkOptions Options;
    Linkage Symbols = {};
    /// Indices of units, in the link's order.
    std::vector<size_t> Objects = {0};

    template <class Self> static auto fields(Self &S) {
      return std::tie(S.Options, S.Symbols, S.Objects);
    }
  };

  RealCompiler Compiler;
  /// The file in its build, and then those that it is linked with.
  std::vector<Unit> Units;
  /// A failure is predicted, so a compile that succeeds is tried in more ways.
  bool ExpectsFailure = false;
  std::vector<Question> Questions = {};
  /// With LTO: each link that the file is in.
  std::vector<Link> Links = {};

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Compiler, S.Units, S.ExpectsFailure, S.Questions,
                    S.Links);
  }
};

/// A function of the release's own IR that does not obey a rule.
struct Breach {
  std::string Rule;
  std::string Symbol;
  /// Completes "clang 14-16 ...".
  std::string Consequence;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Rule, S.Symbol, S.Consequence);
  }
};

struct Observation {
  /// Of the output, only that of a rejection is kept.
  Trial Result;
  CrashSite Site;
  /// The flags that chose the standard library.
  Words Library;
  /// The release rejects the user's own code, so no library would help.
  bool RejectsOwnCode = false;
  /// Why a link that generates the code was not made. Empty if none is missing.
  std::string WhyUnlinked;
  /// The result is the linker's.
  bool IsOfLink = false;
  /// One for each question.
  std::vector<Answer> Answers;
  std::vector<Breach> Breaches;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Result, S.Site, S.Library, S.RejectsOwnCode,
                    S.WhyUnlinked, S.IsOfLink, S.Answers, S.Breaches);
  }
};

/// Compiles the file, and makes the link if code is generated there. Each run
/// may take \p Limit of CPU time. \p Read gets the files that mattered.
Observation observe(const Experiment &Asked, std::chrono::milliseconds Limit,
                    const ScratchFolder &Scratch,
                    std::vector<std::string> &Read);

} // namespace thinice

#endif
