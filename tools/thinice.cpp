// The command line. docs/command-line.md describes it.

#include "Checks.h"
#include "Cli/Commands.h"
#include "Project/Database.h"
#include "Support/Error.h"
#include "Support/Spelling.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using namespace thinice;

static cl::OptionCategory Own("thinice options");
static cl::SubCommand Check("check", "Check files, folders or a whole project");
static cl::SubCommand Verify("verify", "Put the findings to real compilers");
static cl::SubCommand List("list", "List the checks and their defects");
static cl::SubCommand Explain("explain", "Describe a check or a defect");
static cl::SubCommand Doctor("doctor",
                             "See whether all the parts fit together");

static cl::list<std::string> Paths(cl::Positional,
                                   cl::desc("[PATH...] [-- FLAGS]"),
                                   cl::sub(Check), cl::sub(Verify),
                                   cl::cat(Own));
static cl::opt<std::string>
    DatabasePath("p", cl::desc("compile_commands.json, or its folder"),
                 cl::value_desc("path"), cl::sub(Check), cl::sub(Verify),
                 cl::sub(Doctor), cl::cat(Own));
static cl::opt<unsigned> Parallelism(
    "j", cl::Prefix, cl::desc("Files at a time (default: one per core)"),
    cl::value_desc("number"), cl::sub(Check), cl::sub(Verify), cl::cat(Own));
static cl::opt<std::string> CheckGlobs(
    "checks", cl::desc("Checks to turn on or off, as for clang-tidy"),
    cl::value_desc("globs"), cl::sub(Check), cl::sub(Verify), cl::cat(Own));
static cl::opt<std::string>
    Shipped("clang",
            cl::desc("The releases you ship with, in place of .thinice.yaml's"),
            cl::value_desc("range"), cl::sub(Check), cl::sub(Verify),
            cl::cat(Own));
static cl::opt<std::string> Shard("shard", cl::desc("Check only part I of N"),
                                  cl::value_desc("I/N"), cl::sub(Check),
                                  cl::sub(Verify), cl::cat(Own));
static cl::opt<bool> NoCache("no-cache",
                             cl::desc("Neither read nor write the cache"),
                             cl::sub(Check), cl::sub(Verify), cl::cat(Own));
static cl::opt<Format> Style(
    "format", cl::desc("Output format"),
    cl::values(clEnumValN(Format::Text, "text", "As a compiler (default)"),
               clEnumValN(Format::Json, "json", "thinice's own JSON"),
               clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0")),
    cl::sub(Check), cl::cat(Own));
static cl::opt<std::string> OutputPath("output",
                                       cl::desc("Write the findings to a file"),
                                       cl::value_desc("file"), cl::init("-"),
                                       cl::sub(Check), cl::cat(Own));
static cl::alias ShortOutputPath("o", cl::aliasopt(OutputPath));
static cl::opt<std::string>
    BaselinePath("baseline",
                 cl::desc("Leave out the findings that this file accepts"),
                 cl::value_desc("file"), cl::sub(Check), cl::cat(Own));
static cl::opt<std::string>
    NewBaselinePath("write-baseline",
                    cl::desc("Accept today's findings into this file"),
                    cl::value_desc("file"), cl::sub(Check), cl::cat(Own));
static cl::list<std::string>
    Compilers("with", cl::OneOrMore,
              cl::desc("A clang to compile with; may be repeated"),
              cl::value_desc("compiler"), cl::sub(Verify), cl::cat(Own));
static cl::opt<bool> AsMarkdown("markdown",
                                cl::desc("Print a table of defects by release"),
                                cl::sub(List), cl::cat(Own));
static cl::opt<std::string> Subject(cl::Positional, cl::Required,
                                    cl::desc("CHECK|DEFECT"), cl::sub(Explain),
                                    cl::cat(Own));
static cl::opt<std::string>
    ClangTidy("clang-tidy", cl::desc("The clang-tidy to try the module in"),
              cl::value_desc("program"), cl::sub(Doctor), cl::cat(Own));

/// pre-commit puts the files last, even after "--" and flags.
static std::vector<std::string>
takeTrailingFiles(std::vector<std::string> &Flags) {
  std::vector<std::string> Files;
  while (Flags.size() > 1 && StringRef(Flags.front()).starts_with("-") &&
         (isSourceFile(Flags.back()) || isHeaderFile(Flags.back())) &&
         Flags[Flags.size() - 2] != "-include" &&
         sys::fs::exists(Flags.back())) {
    Files.push_back(Flags.back());
    Flags.pop_back();
  }
  return Files;
}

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

static Error readOptions(AnalysisOptions &Into) {
  Into.Checks = allSourceChecks();
  Into.CheckGlobs = CheckGlobs;
  Into.Parallelism =
      Parallelism ? Parallelism : hardware_concurrency().compute_thread_count();
  Into.UseCache = !NoCache;
  SelectionOptions &Inputs = Into.Inputs;
  Inputs.Paths = Paths;
  Inputs.DatabasePath = DatabasePath;
  if (Inputs.Flags && Paths.empty())
    Inputs.Paths = takeTrailingFiles(*Inputs.Flags);
  if (Inputs.Flags && !DatabasePath.empty())
    return makeError("give either -p or flags after --, not both");
  if (Shard.getNumOccurrences()) {
    auto [Part, Count] = StringRef(Shard).split('/');
    if (Part.getAsInteger(10, Inputs.Shard) ||
        Count.getAsInteger(10, Inputs.ShardCount) || Inputs.Shard < 1 ||
        Inputs.Shard > Inputs.ShardCount)
      return makeError("--shard takes I/N with I from 1 to N, such as 2/4");
    if (!NewBaselinePath.empty())
      return makeError("a baseline is of the whole project; leave out --shard");
  }
  if (Shipped.getNumOccurrences()) {
    if (Error Failure = Releases::parse(Shipped).moveInto(Into.Shipped))
      return makeError("--clang: " + toString(std::move(Failure)));
    if (Into.Shipped->empty())
      return makeError("--clang names no release; write one, such as 19-22");
  }
  return rejectUnknownChecks(CheckGlobs);
}

int main(int Count, char **Arguments) {
  AnalysisOptions Analysis;
  char **End = Arguments + Count;
  char **Dashes = std::find(Arguments, End, StringRef("--"));
  if (Dashes != End)
    Analysis.Inputs.Flags.emplace(Dashes + 1, End);

  cl::HideUnrelatedOptions(Own);
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "thinice " THINICE_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(
          int(Dashes - Arguments), Arguments,
          "Finds the lines that make a clang release crash or miscompile\n",
          &errs()))
    return Failed;
  if (Error Failure = readOptions(Analysis))
    return fail(std::move(Failure));

  if (Check)
    return runCheck(Analysis,
                    {Style, OutputPath, BaselinePath, NewBaselinePath});
  if (Verify)
    return runVerify(Analysis, Compilers);
  if (List)
    return runList(AsMarkdown);
  if (Explain)
    return runExplain(Subject);
  if (Doctor)
    return runDoctor(Analysis, ClangTidy);
  return fail(makeError("name a command: check, verify, list, explain or "
                        "doctor; see 'thinice --help'"));
}
