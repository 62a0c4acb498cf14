// A project's compile_commands.json.

#ifndef THINICE_PROJECT_DATABASE_H
#define THINICE_PROJECT_DATABASE_H

#include "Engine/Command.h"

namespace thinice {

/// C, C++ and Objective-C, by extension. Assembly is neither.
bool isSourceFile(llvm::StringRef Path);
bool isHeaderFile(llvm::StringRef Path);

/// The real path of the file that \p Compile compiles.
std::string sourceOf(const Command &Compile);

/// The database in or above \p Folder, or in a usual build folder there.
std::optional<std::string> findDatabase(llvm::StringRef Folder);

/// \p Path is the file or its folder.
std::string databaseFile(llvm::StringRef Path);

/// The commands for C and C++ sources, with launchers taken off, response files
/// expanded, and the target that the compiler's name implies. \p LeftOut gets
/// the names of the files in other languages.
llvm::Expected<std::vector<Command>>
loadDatabase(llvm::StringRef File, std::vector<std::string> *LeftOut = nullptr);

/// What clangd would make of a file that has no entry among \p Known.
std::optional<Command> guessCommand(std::vector<Command> Known,
                                    llvm::StringRef File);

/// The command that compiles \p File with \p Flags in \p Folder.
Command commandWithFlags(llvm::StringRef File,
                         llvm::ArrayRef<std::string> Flags,
                         llvm::StringRef Folder);

/// Makes a command that is not from a database look like one that is.
Command normalise(Command Compile);

} // namespace thinice

#endif
