#include "Link/LTO.h"
#include "IR/OptNone.h"
#include "Link/LinkFlags.h"
#include "Support/BackEnds.h"
#include "Support/Error.h"
#include "Support/LTOCompat.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thinice {

namespace {

/// Keeps the bitcode mapped, and the first error that LLVM would have printed.
class Session {
public:
  lto::Config configure(const LinkOptions &Options) {
    registerTargets();
    setOption("import-instr-limit", Options.ImportLimit);
    lto::Config Settings;
    Settings.ShouldDiscardValueNames = false;
    // The probe verifies the functions that it is about, one by one.
    Settings.DisableVerify = true;
    Settings.HasWholeProgramVisibility = Options.SeesWholeProgram;
    Settings.DiagHandler = [this](const DiagnosticInfo &Info) {
      raw_string_ostream Out(Complaint);
      DiagnosticPrinterRawOStream Printer(Out);
      if (Info.getSeverity() == DS_Error && Complaint.empty())
        Info.print(Printer);
    };
    return Settings;
  }

  Expected<MemoryBufferRef> open(const std::string &Path) {
    auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
    if (!File)
      return createFileError(Path, File.getError());
    MemoryBuffer &Kept = *Files.emplace_back(std::move(*File));
    return MemoryBufferRef(Kept.getBuffer(),
                           sys::path::filename(Kept.getBufferIdentifier()));
  }

  Error link(lto::Config Settings, ArrayRef<BitcodeInput> Inputs,
             const LinkOptions &Options, StringRef Folder) {
    Link.emplace(std::move(Settings), compat::writeIndexes(Folder.str() + "/"),
                 /*ParallelCodeGenParallelismLevel=*/1,
                 Options.ForcesRegularLTO ? lto::LTO::LTOK_UnifiedRegular
                                          : lto::LTO::LTOK_Default);
    for (const BitcodeInput &Input : Inputs)
      if (Error Failure = add(Input))
        return Failure;
    if (Error Failure = Link->run(noObjectFile))
      return Failure;
    return Complaint.empty() ? Error::success() : makeError(Complaint);
  }

  static Expected<std::unique_ptr<CachedFileStream>>
  noObjectFile(unsigned, const Twine &) {
    return makeError("no object file was asked for");
  }

private:
  Error add(const BitcodeInput &Input) {
    Expected<MemoryBufferRef> Bytes = open(Input.Path);
    if (!Bytes)
      return Bytes.takeError();
    std::unique_ptr<lto::InputFile> File;
    if (Error Failure = lto::InputFile::create(*Bytes).moveInto(File))
      return Failure;
    std::vector<lto::SymbolResolution> All;
    for (const Resolution &Given : Input.Resolved) {
      lto::SymbolResolution &Next = All.emplace_back();
      Next.Prevailing = Given.Prevails;
      Next.VisibleToRegularObj = Given.IsVisible;
      Next.ExportDynamic = Given.IsExported;
      Next.FinalDefinitionInLinkageUnit = Given.IsFinal;
      Next.LinkerRedefined = Given.IsRedefined;
    }
    return Link->add(std::move(File), All);
  }

  std::vector<std::unique_ptr<MemoryBuffer>> Files;
  std::string Complaint;
  std::optional<lto::LTO> Link;
};

} // namespace

std::string indexFileOf(StringRef BitcodeFile) {
  return (BitcodeFile + ".thinlto.bc").str();
}

static bool isClosed(const GlobalValueSummary &Symbol) {
  const auto *Variable = dyn_cast<GlobalVarSummary>(&Symbol);
  return !Symbol.isLive() || GlobalValue::isLocalLinkage(Symbol.linkage()) ||
         (Variable && Variable->maybeReadOnly());
}

ThinLinkResult runThinLink(ArrayRef<BitcodeInput> Inputs,
                           const LinkOptions &Options) {
  Session Linker;
  lto::Config Settings = Linker.configure(Options);
  // The regular module's pipeline resolves virtual calls for the thin ones. Its
  // other work is left to a probe, which can tell what a crash is about.
  Settings.PostInternalizeModuleHook = [](unsigned, const Module &M) {
    for (Function &F : const_cast<Module &>(M))
      if (!F.isDeclaration())
        keepPassesAway(F);
    return true;
  };
  Settings.PostOptModuleHook = [](unsigned, const Module &) { return false; };
  const ModuleSummaryIndex *Index = nullptr;
  Settings.CombinedIndexHook = [&](const ModuleSummaryIndex &Combined,
                                   const auto &) {
    Index = &Combined;
    return true;
  };
  ThinLinkResult Result;
  Result.Failure =
      toString(Linker.link(std::move(Settings), Inputs, Options,
                           sys::path::parent_path(Inputs.front().Path)));
  if (!Index)
    return Result;
  for (const auto &Symbol : *Index)
    if (any_of(make_pointee_range(Index->getValueInfo(Symbol).getSummaryList()),
               isClosed))
      Result.Closed.push_back(Symbol.first);
  for (const auto &Type : make_second_range(Index->typeIds()))
    for (const auto &Slot : make_second_range(Type.second.WPDRes))
      if (Slot.TheKind == WholeProgramDevirtResolution::SingleImpl)
        Result.Devirtualised.push_back(Slot.SingleImplName);
  return Result;
}

Expected<std::vector<std::string>> modulesIn(StringRef IndexBytes) {
  auto Index = getModuleSummaryIndex({IndexBytes, ""});
  if (!Index)
    return Index.takeError();
  std::vector<std::string> Names;
  for (StringRef Name : (*Index)->modulePaths().keys())
    Names.push_back(Name.str());
  sort(Names);
  return Names;
}

using Optimiser = function_ref<void(Module &, const ModuleSummaryIndex *)>;

/// As clang does with -fthinlto-index.
static Error importInto(const LinkModule &Asked, Optimiser Optimise) {
  Session Linker;
  MapVector<StringRef, BitcodeModule> Modules;
  for (const BitcodeInput &Input : Asked.Inputs) {
    Expected<MemoryBufferRef> Bytes = Linker.open(Input.Path);
    if (!Bytes)
      return Bytes.takeError();
    Expected<BitcodeModule> Thin = lto::findThinLTOModule(*Bytes);
    if (!Thin)
      return Thin.takeError();
    Modules.insert({Bytes->getBufferIdentifier(), *Thin});
  }
  std::unique_ptr<ModuleSummaryIndex> Index;
  if (Error Failure =
          getModuleSummaryIndexForFile(Asked.IndexFile).moveInto(Index))
    return Failure;
  lto::Config Settings = Linker.configure(Asked.Options);
  Settings.PostImportModuleHook = [&](unsigned, const Module &M) {
    Optimise(const_cast<Module &>(M), Index.get());
    return false;
  };
  lto::LTOLLVMContext Context(Settings);
  std::unique_ptr<Module> M;
  if (Error Failure = Modules.front().second.parseModule(Context).moveInto(M))
    return Failure;
  return compat::thinBackend(Settings, Session::noObjectFile, *M, *Index,
                             Modules);
}

Error withLinkedModule(const LinkModule &Asked, Optimiser Optimise) {
  if (!Asked.IndexFile.empty())
    return importInto(Asked, Optimise);
  Session Linker;
  lto::Config Settings = Linker.configure(Asked.Options);
  Settings.PostInternalizeModuleHook = [&](unsigned, const Module &M) {
    Optimise(const_cast<Module &>(M), nullptr);
    return false;
  };
  Settings.CombinedIndexHook = [](const auto &, const auto &) { return false; };
  return Linker.link(std::move(Settings), Asked.Inputs, Asked.Options, "");
}

} // namespace thinice
