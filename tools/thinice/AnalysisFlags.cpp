#include "AnalysisFlags.h"
#include "Config/Targets.h"
#include "Config/Vendors.h"
#include "Support/Error.h"
#include "Support/Spelling.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace thinice {

AnalysisFlags::AnalysisFlags(Subcommand &Owner)
    : Inputs(Owner),
      Parallelism(
          "j", cl::Prefix, cl::desc("Files at a time (default: one per core)"),
          cl::value_desc("number"), cl::sub(Owner), cl::cat(ownOptions())),
      CheckGlobs(
          "checks", cl::desc("Checks to turn on or off, as for clang-tidy"),
          cl::value_desc("globs"), cl::sub(Owner), cl::cat(ownOptions())),
      Shipped(
          "clang",
          cl::desc("The releases you ship with, in place of .thinice.yaml's"),
          cl::value_desc("range"), cl::sub(Owner), cl::cat(ownOptions())),
      Targets(
          "target", cl::CommaSeparated,
          cl::desc("Also check for windows-x64, windows-x86 or windows-arm64"),
          cl::value_desc("name"), cl::sub(Owner), cl::cat(ownOptions())),
      NoCache("no-cache", cl::desc("Neither read nor write cached results"),
              cl::sub(Owner), cl::cat(ownOptions())) {}

CompilerFlag::CompilerFlag(Subcommand &Owner, cl::NumOccurrencesFlag Times)
    : list("with", Times,
           cl::desc("Ask real compilers: a program, a release, a range such as "
                    "17-23, or all; may be repeated"),
           cl::value_desc("compiler"), cl::sub(Owner), cl::cat(ownOptions())) {}

static Error rejectUnknownChecks(StringRef Globs) {
  std::vector<StringRef> Names;
  for (const CheckInfo &Known : Catalogue::get().checks())
    Names.emplace_back(Known.Name);
  for (StringRef Written : split(Globs, ',')) {
    StringRef Glob = Written.trim().ltrim('-');
    clang::tidy::GlobList Filter(Glob);
    if (!Glob.empty() &&
        none_of(Names, [&](StringRef Name) { return Filter.contains(Name); }))
      return makeError("--checks: '" + Glob + "' matches no check; " +
                       suggest(Glob, Names));
  }
  return Error::success();
}

Expected<AnalysisOptions>
AnalysisFlags::read(const TrailingWords &Trailing) const {
  AnalysisOptions Options;
  Options.CheckGlobs = CheckGlobs;
  Options.Parallelism =
      Parallelism ? Parallelism : hardware_concurrency().compute_thread_count();
  Options.UseCache = !NoCache;
  if (Error Failure = Inputs.read(Trailing).moveInto(Options.Inputs))
    return Failure;
  if (Error Failure = readTargetNames(Targets).moveInto(Options.Targets))
    return makeError("--target: " + toString(std::move(Failure)));
  if (Shipped == "auto") {
    Options.FollowsCompiler = true;
  } else if (Shipped.getNumOccurrences()) {
    if (Error Failure =
            readReleases(Shipped, Options.Notices).moveInto(Options.Shipped))
      return makeError("--clang: " + toString(std::move(Failure)));
    if (Options.Shipped->empty())
      return makeError("--clang names no release; write one, such as 19-22");
  }
  if (Error Failure = rejectUnknownChecks(CheckGlobs))
    return Failure;
  return Options;
}

} // namespace thinice
