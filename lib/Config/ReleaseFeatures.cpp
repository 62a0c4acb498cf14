#include "Config/ReleaseFeatures.h"
#include "Catalogue/Catalogue.h"
#include "clang/Basic/LangOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace thinice {

/// No branch has gone past x.1.8.
static constexpr unsigned LastPatchLevel = 8;

static std::vector<VersionTuple> versionNumbers() {
  std::vector<VersionTuple> Numbers;
  unsigned Newest =
      std::max<unsigned>(Catalogue::get().newestRelease(), LLVM_VERSION_MAJOR);
  for (unsigned Major = Releases::Oldest; Major <= Newest; ++Major) {
    // Since 18.1.0, the first release of a major has the minor number 1.
    for (unsigned Patch = 0; Patch <= LastPatchLevel; ++Patch)
      Numbers.emplace_back(Major, Major >= 18, Patch);
    if (Major == 11)
      Numbers.emplace_back(11, 1, 0);
  }
  return Numbers;
}

ArrayRef<Version> allVersions() {
  static const std::vector<Version> All = [] {
    std::vector<Version> Result;
    for (VersionTuple Number : versionNumbers()) {
      bool OpensMajor = Result.empty() ||
                        Result.back().Number.getMajor() != Number.getMajor();
      Releases Rest = OpensMajor ? Releases::from(Number.getMajor())
                                 : Releases::from(Number);
      if (!Result.empty())
        Result.back().Span = Result.back().Span - Rest;
      Result.push_back({Number, Rest});
    }
    return Result;
  }();
  return All;
}

const Version &newestAmong(const Releases &Some) {
  return *find_if(reverse(allVersions()), [&](const Version &Next) {
    return Next.Span.overlaps(Some);
  });
}

StringRef History::in(unsigned Major) const {
  StringRef Found = Steps.front().second;
  for (auto [First, Answer] : Steps)
    if (First <= Major)
      Found = Answer;
  return Found;
}

Releases History::where(function_ref<bool(StringRef)> Holds) const {
  Releases Result;
  for (auto [First, Answer] : Steps)
    Result = Holds(Answer) ? Result | Releases::from(First)
                           : Result - Releases::from(First);
  return Result;
}

static History parseHistory(StringRef Text) {
  History Result;
  for (StringRef Step : split(Text, ' ')) {
    auto &[First, Answer] = Result.Steps.emplace_back();
    Step.consumeInteger(10, First);
    Answer = Step.drop_front();
  }
  return Result;
}

/// Gives the host's answer to each release whose own \p IsBeyondHost.
static std::optional<History>
withinHost(History All,
           function_ref<bool(unsigned First, StringRef Answer)> IsBeyondHost) {
  StringRef InHost = All.in(LLVM_VERSION_MAJOR);
  for (auto &[First, Answer] : All.Steps)
    if (IsBeyondHost(First, Answer))
      Answer = InHost;
  if (all_equal(make_second_range(All.Steps)))
    return std::nullopt;
  return All;
}

namespace {

struct AnswerRow {
  StringLiteral Test;
  unsigned Targets, Standards;
  StringLiteral Steps, Names;
};

} // namespace

static constexpr AnswerRow AnswerRows[] = {
#define ANSWERS(...) {__VA_ARGS__},
#include "Config/ReleaseFeatures.inc"
};

static unsigned nearestTarget(const Triple &Target) {
  const Triple Measured[] = {
#define TARGET(Name) Triple(Name),
#include "Config/ReleaseFeatures.inc"
  };
  auto Likeness = [&](const Triple &Other) {
    return std::tuple(Triple::getArchTypePrefix(Other.getArch()) ==
                          Triple::getArchTypePrefix(Target.getArch()),
                      Other.getArch() == Target.getArch(),
                      Other.getObjectFormat() == Target.getObjectFormat(),
                      Other.getEnvironment() == Target.getEnvironment());
  };
  const Triple *Nearest =
      max_element(Measured, [&](const Triple &A, const Triple &B) {
        return Likeness(A) < Likeness(B);
      });
  return Nearest - Measured;
}

static unsigned nearestStandard(const clang::LangOptions &Language) {
  unsigned Nearest = 0, Index = 0;
#define STANDARD(Flag)                                                         \
  Nearest = Language.Flag ? Index : Nearest;                                   \
  ++Index;
#include "Config/ReleaseFeatures.inc"
  return Nearest;
}

ReleaseAnswers::ReleaseAnswers(const Triple &Target,
                               const clang::LangOptions &Language) {
  unsigned TargetBit = 1U << nearestTarget(Target);
  unsigned StandardBit = 1U << nearestStandard(Language);
  // A flag such as -fchar8_t gives a macro the history of another standard.
  for (bool InStandard : {true, false})
    for (const AnswerRow &Row : AnswerRows) {
      if (!(Row.Targets & TargetBit) ||
          bool(Row.Standards & StandardBit) != InStandard)
        continue;
      if (Row.Test.empty() &&
          (InStandard || parseHistory(Row.Steps).in(LLVM_VERSION_MAJOR) !=
                             History::Undefined))
        for (StringRef Name : split(Row.Names.rtrim(), ' '))
          Macros[Name].push_back(Row.Steps);
      else if (InStandard)
        for (StringRef Name : split(Row.Names.rtrim(), ' '))
          Tests[Row.Test][Name] = Row.Steps;
    }
}

std::optional<History> ReleaseAnswers::ofTest(StringRef Test,
                                              StringRef Name) const {
  StringRef Steps = knowsTest(Test) ? Tests.at(Test).lookup(Name) : "";
  if (Steps.empty())
    return std::nullopt;
  History All = parseHistory(Steps);
  return withinHost(All, [&](unsigned, StringRef Answer) {
    int Order = Answer.compare_numeric(All.in(LLVM_VERSION_MAJOR));
    return Test == "__is_identifier" ? Order < 0 : Order > 0;
  });
}

std::optional<History> ReleaseAnswers::ofMacro(StringRef Name,
                                               StringRef InHost) const {
  for (StringRef Steps : Macros.lookup(Name))
    if (History All = parseHistory(Steps); All.in(LLVM_VERSION_MAJOR) == InHost)
      return withinHost(All, [&](unsigned First, StringRef Answer) {
        return Answer != History::Undefined &&
               (Answer == History::NoInteger || InHost == History::NoInteger ||
                (First > LLVM_VERSION_MAJOR && Name.starts_with("__cpp_")));
      });
  return std::nullopt;
}

} // namespace thinice
