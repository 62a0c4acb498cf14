// The fix-its. Each keeps the program's meaning, or is empty.

#ifndef THINICE_REWRITES_H
#define THINICE_REWRITES_H

#include "Source/SourceCheck.h"
#include "llvm/ADT/StringSet.h"

namespace thinice {

Rewrite addNoInline(const clang::FunctionDecl &Function);

/// Turns !(a && b) into (!a || !b), and likewise for ||.
Rewrite applyDeMorgan(const Site<clang::UnaryOperator> &Not,
                      const clang::ASTContext &Context);

/// Adds an empty asm after \p Asm that redefines its pointer \p Output.
Rewrite passThroughEmptyAsm(const Site<clang::GCCAsmStmt> &Asm,
                            const clang::Expr &Output,
                            const clang::ASTContext &Context);

/// Sends each jump of \p Asm through a new label that cannot be folded away.
/// \p Taken holds the new labels of the same function so far.
Rewrite giveOwnLabels(const Site<clang::GCCAsmStmt> &Asm,
                      llvm::StringSet<> &Taken,
                      const clang::ASTContext &Context);

} // namespace thinice

#endif
