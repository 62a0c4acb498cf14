#include "Engine/ReleaseViews.h"
#include "Command/Flags.h"
#include "Engine/Analysis.h"
#include "Engine/BuildAnalysis.h"
#include "Engine/Parse.h"
#include "Engine/ReleaseFloor.h"
#include "Engine/Shortcuts.h"
#include "Engine/UnusedCode.h"
#include "Support/Wire.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>
#include <map>

using namespace clang;

namespace thinice {
namespace {

struct View {
  Releases SeenBy;
  Report Result;
};

} // namespace

/// Leaves each finding with the releases that see its code.
static Report combine(std::vector<View> Views, const Releases &Shipped) {
  Report All;
  std::vector<Finding> Narrowed;
  for (View &Next : Views) {
    for (Finding &Found : std::exchange(Next.Result.Findings, {})) {
      // A crash of the host and a harmless shape say nothing of releases.
      if (Found.Id.empty() || !Found.Affected.overlaps(Shipped)) {
        if (Next.SeenBy.overlaps(Shipped))
          All.Findings.push_back(std::move(Found));
      } else if (Found.Affected.overlaps(Next.SeenBy)) {
        Found.Affected = Found.Affected & Next.SeenBy;
        llvm::erase_if(Found.Undecided, [&](const Finding &Doubt) {
          return !Doubt.Affected.empty() &&
                 !Doubt.Affected.overlaps(Next.SeenBy);
        });
        for (Finding &Doubt : Found.Undecided)
          Doubt.Affected = Doubt.Affected & Next.SeenBy;
        Found.ShipsNewer = Shipped.overlaps(Found.Affected.later());
        Narrowed.push_back(std::move(Found));
      }
    }
    for (LinkUnit &Unit : Next.Result.Units)
      Unit.SeenBy = Unit.SeenBy & Next.SeenBy;
    All.append(std::move(Next.Result));
  }
  consolidate(Narrowed);
  for (Finding &Found : Narrowed)
    if (Found.Affected.overlaps(Shipped))
      All.Findings.push_back(std::move(Found));
  return All;
}

/// The releases that read the command as -O2, when the host does not.
static Releases optimisingAtO2(const ParsedUnit &Unit) {
  unsigned Level = Unit.Compiler.getCodeGenOpts().OptimizationLevel;
  bool IsWindows = Unit.Compiler.getTarget().getTriple().isOSWindows();
  if (Level != 1 && !(Level == 3 && IsWindows))
    return {};
  std::vector<std::string> Arguments = Unit.Arguments();
  if (Arguments.empty())
    return {};
  std::vector<Flag> Flags = flagsOf(Arguments);
  // clang-cl puts what /clang: passes on after its own flags.
  const Flag *Clangs = lastFlag(Flags, options::OPT_O_Group);
  if (Clangs && Clangs->Words.front() == "-O")
    return Releases::all() - Releases::from(11);
  if (!Clangs && lastFlag(Flags, options::OPT__SLASH_O))
    return Releases::all() - Releases::from(19);
  return {};
}

/// The two levels define the same macros, so they share the parse.
static Report analyseLevels(const ParsedUnit &Unit, const Program &Code,
                            const Build &TheBuild,
                            const AnalysisRequest &Request) {
  const Releases &Shipped = Request.Settings.Shipped;
  Releases Older = Unit.Rejection.empty() ? optimisingAtO2(Unit) : Releases();
  if (!Shipped.overlaps(Older))
    return analyseBuild(Unit, Code, TheBuild, Request);
  std::vector<View> Views;
  Releases Newer = Releases::all() - Older;
  if (Shipped.overlaps(Newer))
    Views.push_back({Newer, analyseBuild(Unit, Code, TheBuild, Request)});

  if (!Views.empty() && Views.back().Result.TimedOut)
    return combine(std::move(Views), Shipped);

  CodeGenOptions &Options = Unit.Compiler.getCodeGenOpts();
  llvm::SaveAndRestore Restore(Options);
  if (Options.OptimizationLevel == 1)
    Options.UnrollLoops = Options.VectorizeLoop = Options.VectorizeSLP = true;
  Options.OptimizationLevel = 2;
  Report AtO2 = analyseBuild(Unit, Code, TheBuild, Request);
  if (Views.empty())
    return AtO2;
  Views.push_back({Older, std::move(AtO2)});
  return combine(std::move(Views), Shipped);
}

namespace {

/// Sorts releases by the tokens that they see, and analyses each kind once.
class SourceViews {
public:
  SourceViews(const ParsedUnit &Unit, const Program &Code,
              const Build &TheBuild, const AnalysisRequest &Request,
              CommandSource FindCommand)
      : Unit(Unit), Code(Code), TheBuild(TheBuild), Request(Request),
        Shipped(Request.Settings.Shipped), FindCommand(FindCommand),
        HasCoroutine(!Code.sites<CoroutineBodyStmt>().empty()) {}

  Report analyse() && {
    const ReleaseTests &Tests = *Unit.Record.macros().OfRelease;
    // Of a native object, the link needs only the symbols.
    if ((!Request.Link.makesFindings() &&
         !Unit.Compiler.getCodeGenOpts().PrepareForLTO) ||
        (!Unit.Rejection.empty() && Shipped.overlaps(Tests.sameAnswers())))
      return analyseLevels(Unit, Code, TheBuild, Request);
    Streams.emplace_back();
    if (Unit.Rejection.empty()) {
      Floor = floorOf(Unit, Code);
      Parts.Sought = Floor.Uses;
      leaveOut(Releases::all(), Floor.Always);
      leaveOut(Tests.sameAnswers(), Floor.IfSeen);
    }
    // A draft cannot wait for the views, unless the edit may be about them.
    bool IsHurried =
        !shortcutsOf(Request).wantsHeaders() && !Tests.areInMainFile();
    giveToHost(IsHurried ? Releases::all() : Tests.sameAnswers());
    if (Request.Link.Does != LinkRequest::Step::None)
      analyse(host());
    cover(Shipped, Shipped);

    // A message names other releases too. Which of the later ones are free of a
    // defect is worth a parse; an earlier one is named if that costs none.
    Releases Named;
    for (const Stream &Next : Streams)
      for (const Finding &Found : Next.Result.Findings)
        Named = Named | Found.Affected;
    cover(Named & Releases::all(), Named & Releases::from(Shipped.oldest()));
    explainOmissions(Named);

    std::vector<View> Views;
    for (Stream &Next : Streams)
      if (Next.IsAnalysed)
        Views.push_back({Next.SeenBy, std::move(Next.Result)});
    Report Result = Views.size() == 1 && Views.front().SeenBy == Releases::all()
                        ? std::move(Views.front().Result)
                        : combine(std::move(Views), Shipped);
    Result.append(std::move(Remarks));
    return Result;
  }

private:
  /// The releases that see one stream of tokens.
  struct Stream {
    Releases SeenBy;
    /// Empty for the host.
    std::optional<ReleaseMacros> Pretend;
    std::optional<uint64_t> Hash;
    bool IsAnalysed = false;
    Report Result;
    /// Why the host cannot parse it.
    std::string Problem;
  };

  Stream &host() { return Streams.front(); }
  bool hasTimedOut() const {
    return llvm::any_of(
        Streams, [](const Stream &Next) { return Next.Result.TimedOut; });
  }

  void leaveOut(const Releases &Unable, const Twine &Reason) {
    if (Releases New = Unable - Sorted; !New.empty()) {
      Releases &Known = Omissions[Reason.str()];
      Known = Known | New;
      Sorted = Sorted | New;
    }
  }

  void leaveOut(const Releases &Among, const Requirement &Need) {
    leaveOut(Among - Releases::from(Need.Major), "uses " + Need.Feature +
                                                     ", which needs clang " +
                                                     Twine(Need.Major));
  }

  void leaveOutCoroutinesTS(const Releases &Among) {
    leaveOut(Among,
             {FirstWithStdCoroutines, "coroutines without std::experimental"});
  }

  void give(Stream &To, const Releases &More) {
    To.SeenBy = To.SeenBy | (More - Sorted);
    Sorted = Sorted | More;
  }

  void giveToHost(const Releases &More) {
    if (HasCoroutine && Unit.Rejection.empty() &&
        !declaresCoroutinesTS(Code.context()))
      leaveOutCoroutinesTS(More);
    give(host(), More);
  }

  /// Sorts \p Wanted, and analyses what any of \p WorthParse sees. A library's
  /// code for old releases may be more than the host can parse. Its headers
  /// then get the host's answers, and failing that the host's view stands in.
  void cover(const Releases &Wanted, const Releases &WorthParse) {
    sort(Wanted, /*InSystemHeaders=*/true);
    for (const auto &[Problem, Failed] : analyseEach(WorthParse)) {
      sort(Failed, /*InSystemHeaders=*/false);
      Releases Lost;
      for (const auto &[Again, Still] : analyseEach(WorthParse)) {
        Lost = Lost | Still;
        give(host(), Still);
        // It is an error only for releases that the user has asked about.
        if (Still.overlaps(Shipped))
          (Shipped == Releases::all() ? Remarks.Notices : Remarks.Problems)
              .push_back("the code that clang " + (Still & Shipped).str() +
                         " would see was not checked, only that of clang " +
                         std::to_string(LLVM_VERSION_MAJOR) + ": " + Again);
      }
      if (Releases Saved = (Failed - Lost) & Shipped; !Saved.empty())
        Remarks.Notices.push_back("for clang " + Saved.str() +
                                  ", system headers were read as clang " +
                                  std::to_string(LLVM_VERSION_MAJOR) +
                                  " reads them: " + Problem);
    }
    if (host().SeenBy.overlaps(WorthParse))
      analyse(host());
  }

  /// The name that \p Problem is about, if the host's view has it as a macro.
  /// The real release lacks that too, so the host is not to blame.
  StringRef lostMacro(StringRef Problem) const {
    auto [Complaint, Rest] = Problem.split('\'');
    StringRef Name = Rest.split('\'').first;
    bool IsUndeclared = Complaint.ends_with("unknown type name ") ||
                        Complaint.ends_with("undeclared identifier ");
    return IsUndeclared && !Name.starts_with("_") &&
                   Unit.Compiler.getPreprocessor().isMacroDefined(Name)
               ? Name
               : "";
  }

  /// Returns the releases whose view does not parse, by the reason. They are no
  /// longer sorted.
  std::map<std::string, Releases> analyseEach(const Releases &WorthParse) {
    std::map<std::string, Releases> Failures;
    for (Stream &Next : Streams) {
      if (!Next.SeenBy.overlaps(WorthParse))
        continue;
      analyse(Next);
      if (Next.Problem.empty())
        continue;
      Sorted = Sorted - Next.SeenBy;
      if (StringRef Macro = lostMacro(Next.Problem); !Macro.empty()) {
        leaveOut(std::exchange(Next.SeenBy, {}),
                 "uses the macro " + Macro + " without defining it for them");
        continue;
      }
      Releases &Known = Failures[Next.Problem];
      Known = Known | std::exchange(Next.SeenBy, {});
    }
    return Failures;
  }

  void sort(const Releases &Wanted, bool InSystemHeaders) {
    if ((Wanted - Sorted).empty() || hasTimedOut() || !findCommand(Wanted))
      return;
    while (!(Wanted - Sorted).empty()) {
      const Version &Newest = newestAmong(Wanted - Sorted);
      ReleaseMacros Pretend(Newest.Number, Unit.Compiler.getLangOpts());
      Pretend.InSystemHeaders = InSystemHeaders;
      ScanResult Scan = scanAs(&Pretend);
      Releases Alike = (Scan.Tokens.SeenBy | Newest.Span) - Sorted;
      if (!InSystemHeaders)
        Alike = Alike & Wanted;
      if (Scan.IsRefused && !IsHostRefused) {
        leaveOut(Alike, "refuses them with #error");
      } else if (!Scan.Outcome.Problems.empty()) {
        Stream &Broken = Streams.emplace_back();
        Broken.IsAnalysed = true;
        Broken.Problem = Scan.Outcome.Problems.front();
        give(Broken, Alike);
      } else {
        if (Scan.Tokens.HasSought)
          leaveOut(Alike, Floor.IfSeen);
        if (HasCoroutine && Scan.Tokens.NeedsStdCoroutines)
          leaveOutCoroutinesTS(Alike);
        if (Floor.UsesStandardConcept && Scan.Tokens.IncludesCoroutinesTS)
          leaveOut(Alike,
                   {FirstWithLibraryConcepts,
                    "<concepts> with libc++'s <experimental/coroutine>"});
        give(streamOf(Scan.Tokens, Pretend), Alike);
      }
    }
  }

  Stream &streamOf(const TokenSummary &Tokens, const ReleaseMacros &Pretend) {
    for (Stream &Known : Streams)
      if (Known.Hash == Tokens.Hash)
        return Known;
    Stream &New = Streams.emplace_back();
    New.Pretend = Pretend;
    New.Hash = Tokens.Hash;
    // The link can bring it together with another file's construct.
    bool IsLinked = Request.Link.Does != LinkRequest::Step::None &&
                    Unit.Compiler.getCodeGenOpts().PrepareForLTO;
    New.IsAnalysed =
        !Tokens.MayHoldConstruct && !IsLinked && isPruningEnabled();
    return New;
  }

  /// The first call also sorts what it can cheaply, and if that leaves any of
  /// \p Wanted, scans the host's view for the others to be compared with.
  bool findCommand(const Releases &Wanted) {
    if (Compile)
      return true;
    if (llvm::Error Failure = FindCommand().moveInto(Compile)) {
      Remarks.Problems.push_back("for clang " + (Wanted - Sorted).str() + ": " +
                                 toString(std::move(Failure)));
      giveToHost(Releases::all());
      return false;
    }
    if (!Unit.Rejection.empty())
      return true;
    if (isPruningEnabled()) {
      // With no finding of the host's, no other release will be asked about.
      if (!mayHaveCandidate(Unit, Code, TheBuild, Request))
        sortPlainViews(Wanted - Sorted);
      if ((Wanted - Sorted).empty())
        return true;
      Parts.Unused = unusedDefinitions(Code);
      Parts.Printed = printedNumbers(Code);
    }
    if (ScanResult Scan = scanAs(nullptr); Scan.Outcome.Problems.empty()) {
      IsHostRefused = Scan.IsRefused;
      host().Hash = Scan.Tokens.Hash;
      leaveOut(Scan.Tokens.SeenBy, Floor.IfSeen);
      giveToHost(Scan.Tokens.SeenBy);
    }
    return true;
  }

  void sortPlainViews(const Releases &Wanted) {
    ScanResult Scan = inChild([&] {
      return scanDirectives(*Compile, Request, TheBuild,
                            Unit.Compiler.getLangOpts(), Wanted);
    });
    if (Scan.Tokens.SeenBy.empty())
      return;
    Stream &Plain = Streams.emplace_back();
    Plain.IsAnalysed = true;
    give(Plain, Scan.Tokens.SeenBy);
  }

  ScanResult scanAs(const ReleaseMacros *Pretend) {
    return inChild(
        [&] { return scan(*Compile, Request, TheBuild, Pretend, Parts); });
  }

  ScanResult inChild(llvm::function_ref<ScanResult()> Scan) {
    llvm::Expected<ChildResult> Ended = Child::run(
        [&](raw_ostream &Out) { wire::write(Out, Scan()); }, ParseLimit);
    std::optional<ScanResult> Result;
    if (Ended && Ended->succeeded())
      Result = wire::decode<ScanResult>(Ended->Output);
    if (!Result)
      return {reportFrom(std::move(Ended))};
    llvm::append_range(Remarks.Inputs, Result->Outcome.Inputs);
    return std::move(*Result);
  }

  Report analyseParsed(const ParsedUnit &Parsed, const Program &Seen) const {
    Report Result = analyseLevels(Parsed, Seen, TheBuild, Request);
    if (Parsed.Rejection.empty())
      Result.Templates = templatesWithConstruct(Parsed, Seen, *Request.Origin);
    return Result;
  }

  void analyse(Stream &Tokens) {
    bool IsIdleError = !Tokens.Pretend && !Unit.Rejection.empty() &&
                       !Tokens.SeenBy.overlaps(Shipped);
    if (Tokens.IsAnalysed || IsIdleError || hasTimedOut())
      return;
    Tokens.IsAnalysed = true;
    if (!Tokens.Pretend) {
      Tokens.Result = analyseParsed(Unit, Code);
      return;
    }
    auto Analyse = [&](const ParsedUnit &Other) {
      if (!Other.Rejection.empty())
        return Report{{}, {Other.Rejection}, {}};
      Program Seen(Other.Compiler.getASTContext(), Other.Record.declarations());
      return analyseParsed(Other, Seen);
    };
    Report &Result = Tokens.Result;
    Result = reportFromChild(Request, [&] {
      return parse(*Compile, Request, TheBuild, Analyse, {&*Tokens.Pretend});
    });
    // A probe that did not finish is an error, whatever its view.
    if (!Result.IsTransient && !Result.Problems.empty())
      Tokens.Problem = std::exchange(Result.Problems, {}).front();
  }

  /// Under the default of all releases, only an omission that changes a finding
  /// is worth a word.
  void explainOmissions(const Releases &Named) {
    Releases Unable;
    for (const Releases &More : llvm::make_second_range(Omissions))
      Unable = Unable | More;
    bool IsDefault = Shipped == Releases::all();
    if (!Unable.overlaps(IsDefault ? Named : Shipped) ||
        !mayHaveCandidate(Unit, Code, TheBuild, Request))
      return;
    // The reason that reaches furthest speaks for the others.
    Releases Asked = Unable & Shipped;
    const std::string &Reason =
        llvm::max_element(Omissions, [&](const auto &A, const auto &B) {
          return (A.second & Shipped).newest() < (B.second & Shipped).newest();
        })->first;
    if (Asked == Shipped)
      Remarks.Problems.push_back("clang " + Asked.str() +
                                 " cannot compile a file that " + Reason);
    else
      Remarks.Notices.push_back("no finding names clang " + Asked.str() +
                                " in a file that " + Reason);
  }

  const ParsedUnit &Unit;
  const Program &Code;
  const Build &TheBuild;
  const AnalysisRequest &Request;
  const Releases &Shipped;
  CommandSource FindCommand;
  bool HasCoroutine;
  /// An implied build goes past an #error, which is then not about releases.
  bool IsHostRefused = false;
  ReleaseFloor Floor;
  std::optional<Command> Compile;
  ScanParts Parts;
  /// The host's comes first.
  std::deque<Stream> Streams;
  /// The releases that cannot compile the file, by what the file does.
  std::map<std::string, Releases> Omissions;
  /// Those that are in a stream or left out.
  Releases Sorted;
  /// What belongs to no one view.
  Report Remarks;
};

} // namespace

Report analyseViews(const ParsedUnit &Unit, const Program &Code,
                    const Build &TheBuild, const AnalysisRequest &Request,
                    CommandSource FindCommand) {
  if (Request.Link.skips(TheBuild.Name))
    return {};
  return SourceViews(Unit, Code, TheBuild, Request, FindCommand).analyse();
}

} // namespace thinice
