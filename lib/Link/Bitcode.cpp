#include "Link/Bitcode.h"
#include "llvm/Bitcode/BitcodeWriterPass.h"
#include "llvm/IR/Constants.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/IPO/ThinLTOBitcodeWriter.h"
#include "llvm/Transforms/Utils/CanonicalizeAliases.h"
#include "llvm/Transforms/Utils/NameAnonGlobals.h"

using namespace llvm;

namespace thinice {

static constexpr StringLiteral TagKind = "thinice.unit";

uint64_t tagOf(const Function &F) {
  const MDNode *Tag = F.getMetadata(TagKind);
  return Tag ? mdconst::extract<ConstantInt>(Tag->getOperand(0))->getZExtValue()
             : 0;
}

static void addFunctions(const Constant &Table,
                         std::vector<std::string> &Into) {
  if (isa<Function>(Table))
    Into.push_back(Table.getName().str());
  else if (!isa<GlobalVariable>(Table))
    for (const Value *Part : Table.operand_values())
      addFunctions(*cast<Constant>(Part), Into);
}

/// The last steps of clang's pipeline for -flto.
static std::string bitcodeOf(Module &M, const BitcodeOptions &Options) {
  bool IsThin = Options.Is == LinkUnit::Kind::Thin;
  if (!IsThin)
    M.setModuleFlag(Module::Error, "ThinLTO", 0U);
  M.setModuleFlag(Module::Error, "EnableSplitLTOUnit",
                  uint32_t(Options.IsSplit || !IsThin));
  if (Options.IsUnified)
    M.setModuleFlag(Module::Error, "UnifiedLTO", 1U);

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager SCCs;
  ModuleAnalysisManager Modules;
  PassBuilder Builder;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerFunctionAnalyses(Functions);
  Builder.crossRegisterProxies(Loops, Functions, SCCs, Modules);
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  ModulePassManager Passes;
  Passes.addPass(CanonicalizeAliasesPass());
  Passes.addPass(NameAnonGlobalPass());
  if (IsThin)
    Passes.addPass(ThinLTOBitcodeWriterPass(Out, nullptr));
  else
    Passes.addPass(BitcodeWriterPass(Out, /*ShouldPreserveUseListOrder=*/false,
                                     /*EmitSummaryIndex=*/true));
  Passes.run(M, Modules);
  return Bytes;
}

LinkUnit writeUnit(Module &M, const BitcodeOptions &Options) {
  LinkUnit Unit;
  Unit.Is = Options.Is;
  Triple Target(M.getTargetTriple());
  Unit.Machine =
      (Triple::getArchTypeName(Target.isThumb() ? Triple::arm
                                                : Target.getArch()) +
       " " + Triple::getObjectFormatTypeName(Target.getObjectFormat()))
          .str();
  Unit.ExportsByDefault = !Target.isWindowsMSVCEnvironment();
  MDNode *Tag = MDNode::get(
      M.getContext(), ConstantAsMetadata::get(ConstantInt::get(
                          Type::getInt64Ty(M.getContext()), Options.Tag)));
  for (Function &F : M)
    if (!F.isDeclaration())
      F.setMetadata(TagKind, Tag);
  for (const GlobalVariable &Table : M.globals())
    if (Table.hasInitializer() && Table.hasMetadata(LLVMContext::MD_type))
      addFunctions(*Table.getInitializer(), Unit.Virtuals);
  Unit.Bitcode = bitcodeOf(M, Options);
  return Unit;
}

} // namespace thinice
