// The parts of LLVM's LTO library that differ between the supported versions.

#ifndef THINICE_SUPPORT_LTOCOMPAT_H
#define THINICE_SUPPORT_LTOCOMPAT_H

#include "llvm/LTO/LTO.h"
#include "llvm/LTO/LTOBackend.h"

namespace thinice::compat {

/// A back end that only writes each module's index, to \p Prefix and its name.
inline llvm::lto::ThinBackend writeIndexes(std::string Prefix) {
  return llvm::lto::createWriteIndexesThinBackend(
#if LLVM_VERSION_MAJOR >= 20
      llvm::hardware_concurrency(1),
#endif
      /*OldPrefix=*/"", std::move(Prefix), /*NativeObjectPrefix=*/"",
      /*ShouldEmitImportsFiles=*/false, /*LinkedObjectsFile=*/nullptr,
      /*OnWrite=*/nullptr);
}

/// Runs the back end on \p M, which imports all that its own \p Index has.
inline llvm::Error
thinBackend(const llvm::lto::Config &Settings, llvm::AddStreamFn Output,
            llvm::Module &M, const llvm::ModuleSummaryIndex &Index,
            llvm::MapVector<llvm::StringRef, llvm::BitcodeModule> &Modules) {
  llvm::DenseMap<llvm::StringRef, llvm::GVSummaryMapTy> Defined;
  Index.collectDefinedGVSummariesPerModule(Defined);
#if LLVM_VERSION_MAJOR >= 20
  llvm::FunctionImporter::ImportIDTable Ids;
  llvm::FunctionImporter::ImportMapTy Imports(Ids);
#else
  llvm::FunctionImporter::ImportMapTy Imports;
#endif
  llvm::lto::initImportList(M, Index, Imports);
  return llvm::lto::thinBackend(Settings, /*Task=*/0, std::move(Output), M,
                                Index, Imports,
                                Defined[M.getModuleIdentifier()], &Modules
#if LLVM_VERSION_MAJOR >= 20
                                ,
                                /*CodeGenOnly=*/false
#endif
  );
}

} // namespace thinice::compat

#endif
