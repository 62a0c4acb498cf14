#include "Project/Programs.h"
#include "Command/Flags.h"
#include "Link/BuildFiles.h"
#include "Support/Files.h"
#include <map>

using namespace llvm;

namespace thinice {

static std::string objectOf(const Command &Compile) {
  std::vector<Flag> Flags = flagsOf(Compile.CommandLine);
  const Flag *Output = lastFlag(Flags, options::OPT_o, options::OPT__SLASH_Fo,
                                options::OPT__SLASH_o);
  StringRef Path = Output ? Output->value() : StringRef(Compile.Output);
  return Path.empty() ? "" : realPath(Path, Compile.Directory);
}

static std::vector<LinkedProgram>
askBuildSystems(ArrayRef<const Job *> Jobs, std::set<std::string> &Notices) {
  std::set<std::string> Directories, Folders;
  for (const Job *Work : Jobs)
    if (Directories.insert(Work->Compile.Directory).second)
      Folders.insert(buildFolderOf(Work->Compile.Directory));
  Folders.erase("");
  if (Folders.empty())
    return {};
  // A universal binary has a job for each architecture.
  StringMap<std::vector<const Job *>> ByObject;
  for (const Job *Work : Jobs)
    ByObject[objectOf(Work->Compile)].push_back(Work);

  std::vector<LinkedProgram> Programs;
  for (const std::string &Folder : Folders) {
    Expected<std::vector<LinkCommand>> Links = readLinkCommands(Folder);
    if (!Links) {
      Notices.insert("the links of " + Folder + " cannot be read (" +
                     toString(Links.takeError()) +
                     "), so any files are taken to be linked together");
      continue;
    }
    for (LinkCommand &Link : *Links) {
      LinkedProgram &Next = Programs.emplace_back(
          LinkedProgram{{}, Link.Output, Link.Directory, std::move(Link.Line)});
      for (const LinkCommand::Object &Object : Link.Inputs) {
        if (!ByObject.contains(Object.Path))
          Next.Inputs.push_back({nullptr, Object.Path, Object.Mode});
        for (const Job *Work : ByObject.lookup(Object.Path))
          Next.Inputs.push_back({Work, Object.Path, Object.Mode});
      }
    }
  }
  return Programs;
}

static bool isListed(const Job &Work, ArrayRef<std::string> Paths) {
  return any_of(Paths, [&](StringRef Path) {
    return Path == Work.Source || relativeTo(Path, Work.Source) != Work.Source;
  });
}

std::vector<LinkedProgram> findPrograms(ArrayRef<const Job *> Unordered,
                                        std::set<std::string> &Notices) {
  // Which files were named must show neither in findings nor in cache keys.
  std::vector<const Job *> Jobs = Unordered.vec();
  stable_sort(Jobs, [](const Job *A, const Job *B) {
    return std::tie(A->Source, A->Compile.CommandLine) <
           std::tie(B->Source, B->Compile.CommandLine);
  });
  std::vector<LinkedProgram> Programs = askBuildSystems(Jobs, Notices);
  // An archive may be linked outside the build too, but an object is not.
  DenseSet<const Job *> Linked, Settled;
  for (const LinkedProgram &Known : Programs)
    for (const LinkedProgram::Input &Input : Known.Inputs) {
      if (!Input.Work || Input.Mode.IsShared)
        continue;
      Linked.insert(Input.Work);
      if (!Input.Mode.IsLazy)
        Settled.insert(Input.Work);
    }
  erase_if(Jobs, [&](const Job *Work) { return Settled.contains(Work); });

  std::map<std::vector<std::string>, DenseSet<const Job *>> OwnersByList;
  for (const Job *Work : Jobs) {
    bool IsPlaced = Linked.contains(Work);
    for (const auto &Paths : Work->Request.Settings.Programs)
      if (!Linked.contains(Work) && isListed(*Work, Paths)) {
        OwnersByList[Paths].insert(Work);
        IsPlaced = true;
      }
    if (!IsPlaced)
      OwnersByList[{"/"}].insert(Work);
  }
  for (const auto &[Paths, Owners] : OwnersByList) {
    LinkedProgram &Presumed = Programs.emplace_back();
    for (const Job *Work : Jobs)
      if (Paths.front() == "/" || isListed(*Work, Paths))
        Presumed.Inputs.push_back({Work, "", {}, !Owners.contains(Work)});
  }
  return Programs;
}

} // namespace thinice
