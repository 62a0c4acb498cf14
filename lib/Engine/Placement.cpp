#include "Engine/Placement.h"
#include "Catalogue/Catalogue.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace thinice {

/// A longer chain of calls loses its middle.
static constexpr size_t MaxTrailEnd = 6;

static std::string nameOf(const Routine &R) {
  return R.Declaration->getNameAsString();
}

/// Without the template arguments, which can run to kilobytes.
static std::string nameOf(const Frame &At) {
  StringRef Name = At.Function;
  size_t Skip = Name.starts_with("operator<<")  ? 10
                : Name.starts_with("operator<") ? 9
                                                : 0;
  return Name.take_front(Name.find('<', Skip)).str();
}

Placement::Placement(const Program &Code, ArrayRef<Candidate> Candidates,
                     bool FollowLineMarkers)
    : Code(Code), Sources(Code.context().getSourceManager()),
      Places(Code.context(), FollowLineMarkers) {
  for (const Candidate &Proposed : Candidates) {
    Locator::Key Begin = Places.key(Proposed.Covers.getBegin());
    Locator::Key End = Places.key(Proposed.Covers.getEnd());
    if (Begin.first != End.first)
      End = Begin;
    for (StringRef Id : Proposed.Ids)
      SpansById[Id].push_back({Begin, End, End, &Proposed});
  }
  for (auto &Entry : SpansById) {
    std::vector<Span> &Spans = Entry.second;
    llvm::stable_sort(Spans, [](const Span &A, const Span &B) {
      return std::tie(A.Begin, B.End) < std::tie(B.Begin, A.End);
    });
    for (size_t Index = 1; Index < Spans.size(); ++Index)
      Spans[Index].Reach = std::max(Spans[Index].End, Spans[Index - 1].Reach);
  }
}

SourceLocation Placement::locate(const Frame &At) {
  SmallVector<SourceLocation, 1> Found = Places.locate(At);
  if (Found.size() > 1)
    for (const Routine &R : Code.routines())
      for (SourceLocation Guess : Found)
        if (Places.key(R.Declaration->getBeginLoc()) <= Places.key(Guess) &&
            Places.key(Guess) <= Places.key(R.Declaration->getEndLoc()) &&
            nameOf(R) == nameOf(At))
          return Guess;
  return Found.empty() ? SourceLocation() : Found.front();
}

SourceLocation Placement::callSite(SourceLocation At, StringRef Callee) {
  if (!Sources.isInMainFile(At) || !Callee.starts_with("~"))
    return At;
  if (Cleanups.empty())
    for (const Call &Use : Code.calls())
      if (Use.How == Call::Kind::Cleanup && Use.Range.isValid())
        Cleanups[Places.key(Use.Range.getEnd())].push_back(&Use);
  for (const Call *Use : Cleanups[Places.key(At)])
    if (nameOf(*Use->Callee) == Callee)
      return Use->At;
  return At;
}

const Candidate *Placement::candidateAt(StringRef Id, SourceLocation At) {
  ArrayRef<Span> Spans = SpansById[Id];
  Locator::Key Wanted = Places.key(At);
  for (const Span &S : llvm::reverse(ArrayRef(
           Spans.begin(), llvm::partition_point(Spans, [&](const Span &S) {
             return S.Begin <= Wanted;
           })))) {
    if (S.End >= Wanted)
      return S.Proposed;
    if (S.Reach < Wanted)
      break;
  }
  return nullptr;
}

bool Placement::hasCandidate(const Match &Evidence) {
  SourceLocation At = Evidence.Where.empty() ? SourceLocation()
                                             : locate(Evidence.Where.front());
  return At.isValid() && candidateAt(Evidence.Id, At);
}

void Placement::place(Finding &Result, const Match &Evidence) {
  std::vector<Step> Steps;
  const Candidate *About = nullptr;
  for (const Frame &At : Evidence.Where) {
    SourceLocation Location = locate(At);
    if (Location.isInvalid())
      continue;
    Steps.push_back(
        {Steps.empty() ? Location : callSite(Location, Steps.back().Function),
         nameOf(At), /*IsInlinedCall=*/true});
    if (About)
      continue;
    // The finding starts at its candidate, whatever that inlines.
    About = candidateAt(Evidence.Id, Location);
    if (About)
      Steps = {{About->At, nameOf(*About->In)}};
  }
  const Routine *Owner = Code.find(Evidence.Owner);
  Result.Symbol = Evidence.Function;
  if (Steps.empty())
    place(Result, Owner);
  else
    anchor(Result, std::move(Steps), Owner);
  if (About)
    attachFix(Result, About->Fix);
  // A guard's destructor is as much a part of a warning as its try.
  if (About && Result.Level == Severity::Warning) {
    llvm::StringSet<> Files;
    for (const Routine *User : {About->In, Owner ? Owner : About->In})
      for (const Call *Use : User->Calls)
        if (Use->How == Call::Kind::Cleanup)
          Files.insert(
              Places.place(Use->Callee->Declaration->getLocation()).File);
    for (StringRef File : Files.keys())
      Result.Involved.push_back(File.str());
  }

  // Of the frames of the related place, the user's own says most.
  SourceLocation Related;
  for (const Frame &At : Evidence.Related)
    if (SourceLocation Location = locate(At);
        Location.isValid() &&
        (Related.isInvalid() ||
         (!Sources.isInMainFile(Related) && Sources.isInMainFile(Location))))
      Related = Location;
  if (Related.isValid())
    Result.Trail.push_back(
        {Places.place(Related), Catalogue::get()[Evidence.Id].Related});
}

void Placement::place(Finding &Result, const Candidate &Proposed) {
  anchor(Result, {{Proposed.At, nameOf(*Proposed.In)}}, Proposed.In);
}

void Placement::place(Finding &Result, const Routine *Whole) {
  if (Whole)
    anchor(Result, {{Whole->Declaration->getLocation(), nameOf(*Whole)}},
           Whole);
  else
    Result.At = Places.place(SourceLocation());
}

void Placement::extendToMainFile(std::vector<Step> &Steps,
                                 const Routine *Outermost) {
  auto Arrived = [&] { return Sources.isInMainFile(Steps.back().At); };
  while (Outermost && Outermost->ReachedBy && !Arrived()) {
    const Call &Use = *Outermost->ReachedBy;
    Steps.push_back({Use.At, nameOf(*Use.Caller)});
    Outermost = Use.Caller;
  }
  if (Arrived())
    return;
  // Nothing in the main file calls it: an explicit instantiation, or a
  // definition in a header.
  const FunctionDecl *Function = Outermost ? Outermost->function() : nullptr;
  SourceLocation At =
      Function ? Function->getPointOfInstantiation() : SourceLocation();
  if (At.isInvalid())
    At = Steps.back().At;
  while (At.isValid() && !Sources.isInMainFile(At))
    At = Sources.getPresumedLoc(At).getIncludeLoc();
  Steps.push_back({At, ""});
}

void Placement::anchor(Finding &Result, std::vector<Step> Steps,
                       const Routine *Outermost) {
  auto InMainFile = [&](const Step &S) { return Sources.isInMainFile(S.At); };
  if (llvm::none_of(Steps, InMainFile))
    extendToMainFile(Steps, Outermost);
  size_t Anchor = std::min<size_t>(
      llvm::find_if(Steps, InMainFile) - Steps.begin(), Steps.size() - 1);
  Result.At = Places.place(Steps[Anchor].At);
  Result.Function = Steps[Anchor].Function;
  for (const Step &S :
       ArrayRef(Steps).take_front(std::min(Anchor, MaxTrailEnd)))
    Result.Path.push_back(Places.place(S.At));

  auto Add = [&](SourceLocation At, const Twine &Text) {
    Result.Trail.push_back({Places.place(At), Text.str()});
  };
  for (size_t Index = Anchor; Index-- > 0;) {
    const Step &S = Steps[Index];
    if (Index == 0)
      Add(S.At, "the construct is here, in '" + S.Function + "'");
    else if (Index < MaxTrailEnd || Anchor - Index < MaxTrailEnd)
      Add(S.At, "'" + S.Function +
                    (S.IsInlinedCall ? "' inlines '" : "' uses '") +
                    Steps[Index - 1].Function + "' here");
  }
  if (SourceLocation At = Steps.front().At; At.isMacroID()) {
    SourceLocation Spelling = Sources.getSpellingLoc(At);
    if (Places.key(Spelling).first)
      Add(Spelling, "expanded from macro '" +
                        Lexer::getImmediateMacroName(
                            At, Sources, Code.context().getLangOpts()) +
                        "'");
  }
  for (const Step &S :
       ArrayRef(Steps).drop_front(Anchor + 1).take_front(MaxTrailEnd))
    Add(S.At, "inlined into '" + S.Function + "' here");
}

void Placement::attachFix(Finding &Result, const Rewrite &Fix) {
  auto IsUsersText = [&](SourceLocation At) {
    return At.isValid() && At.isFileID() && !Sources.isInSystemHeader(At);
  };
  if (Fix.Edits.empty() || !llvm::all_of(Fix.Edits, [&](const FixItHint &Hint) {
        return IsUsersText(Hint.RemoveRange.getBegin()) &&
               IsUsersText(Hint.RemoveRange.getEnd());
      }))
    return;
  Result.FixTitle = Fix.Title;
  for (const FixItHint &Hint : Fix.Edits)
    Result.Fix.push_back({Places.place(Hint.RemoveRange), Hint.CodeToInsert});
}

} // namespace thinice
