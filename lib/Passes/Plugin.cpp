// Runs every predicate on IR as it stands, and prints a line per match:
//
//   opt -load-pass-plugin=libthinice-passes.so -passes=thinice -disable-output

#include "Passes/Inspection.h"
#include "Passes/Predicates.h"
#include "Support/Compat.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace thinice;

static std::string describe(const Match &Found) {
  std::string Line;
  raw_string_ostream Out(Line);
  if (!Found.Where.empty()) {
    const Frame &At = Found.Where.front();
    Out << At.File << ':' << At.Line << ':' << At.Column << ": ";
  }
  Out << Found.Id << " in '" << Found.Function << "'";
  if (Found.IsLatent)
    Out << " once it is hot";
  return Line;
}

namespace {

struct ThinIcePrinterPass : PassInfoMixin<ThinIcePrinterPass> {
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Workbench Bench(nullptr);
    StringSet<> Printed;
    for (Function &F : M)
      for (const Predicate &Test : allPredicates()) {
        if (F.isDeclaration() || Test.At == Stage::AfterRegisterAllocation ||
            !Test.Concerns(F))
          continue;
        Inspection In{F, Bench, Test.At, /*InPipeline=*/false};
        Test.Find(In);
        for (const Match &Found : In.Matches)
          if (std::string Line = describe(Found); Printed.insert(Line).second)
            errs() << Line << '\n';
      }
    return PreservedAnalyses::all();
  }
};

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "thinice", THINICE_VERSION,
          [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(
                [](StringRef Name, ModulePassManager &Passes, auto) {
                  if (Name != "thinice")
                    return false;
                  Passes.addPass(ThinIcePrinterPass());
                  return true;
                });
          }};
}
