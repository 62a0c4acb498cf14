#include "Compilers/RealLinker.h"
#include "Link/LinkFlags.h"
#include "Process/Subprocess.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace thinice {

bool defersToLink(const Invocation &FrontEnd) {
  return any_of(FrontEnd.Arguments, [](StringRef Word) {
    return Word == "-flto" || Word.starts_with("-flto=");
  });
}

/// Another release's lld would read the bitcode too, with other defects.
static std::string findLinker(const RealCompiler &Compiler) {
  std::string Major = utostr(Compiler.Release.getMajor());
  ErrorOr<std::string> Found = sys::findProgramByName(Compiler.Program);
  std::string Program = Found ? *Found : Compiler.Program;
  for (const std::string &Linker :
       {Compiler.fileBeside("ld.lld"),
        absolutePath("ld.lld", sys::path::parent_path(Program)),
        "ld.lld-" + Major, std::string("ld.lld")})
    if (ChildResult Answer =
            runProgram({Linker, "--version"}, std::chrono::seconds(30));
        Answer.succeeded() &&
        StringRef(Answer.Output).contains("LLD " + Major + "."))
      return Linker;
  return "";
}

static Expected<Words> linkerOptions(ArrayRef<std::string> FrontEnd,
                                     const LinkOptions &Asked,
                                     const Linkage &Symbols,
                                     ArrayRef<std::string> ForLLVM,
                                     const ScratchFolder &Scratch) {
  const Words &Internal = Symbols.Internal;
  Triple Target;
  std::string Profile;
  for (auto [Before, Next] : zip(FrontEnd, FrontEnd.drop_front())) {
    StringRef Word = Next;
    if (Before == "-triple")
      Target = Triple(Word);
    else if (Word.consume_front("-fprofile-sample-use="))
      Profile = Word;
  }
  std::string Output = Scratch.file("linked"),
              Level = utostr(levelOf(Asked, Target));
  if (Target.isOSBinFormatCOFF()) {
    Words Options = splitWords("-flavor link -lldmingw -dll -noentry "
                               "-export-all-symbols -nodefaultlib -force "
                               "-safeseh:no -opt:lldltojobs=1");
    append_range(Options, Words{"-opt:lldlto=" + Level, "-out:" + Output});
    for (const std::string &Option : ForLLVM)
      Options.push_back("-mllvm:" + Option);
    if (!Internal.empty())
      Options.push_back("-exclude-symbols:" + join(Internal, ","));
    return Options;
  }
  Words Options{"--thinlto-jobs=1", "--lto-O" + Level, "-o", Output};
  for (const std::string &Option : ForLLVM)
    append_range(Options, Words{"-mllvm", Option});
  if (Target.isOSBinFormatWasm()) {
    Options.insert(Options.begin(), {"-flavor", "wasm", "-r"});
    return Options;
  }
  if (!Target.isOSBinFormatELF())
    return makeError("only ELF, COFF and WebAssembly are linked");
  Options.emplace_back("--allow-multiple-definition");
  for (const std::string &Name : Symbols.Redefined)
    Options.push_back("--wrap=" + Name);
  if (!Profile.empty())
    Options.push_back("--lto-sample-profile=" + Profile);
  if (Asked.ForcesRegularLTO)
    Options.emplace_back("--lto=full");
  if (Asked.SeesWholeProgram && !Asked.ExportsSymbols)
    Options.emplace_back("--lto-whole-program-visibility");
  if (Internal.empty()) {
    Options.emplace_back("-r");
    return Options;
  }
  // A relocatable link makes nothing internal. That the objects may not suit a
  // shared library shows only after their code has been generated.
  std::string Script = Scratch.file("internal");
  if (Error Failure = writeFile(
          Script, "{ local: \"" + join(Internal, "\"; \"") + "\"; };"))
    return Failure;
  append_range(Options, Words{"-shared", "--noinhibit-exec",
                              "--version-script=" + Script});
  // These are kept even if they are hidden.
  for (const std::string &Name : Symbols.External)
    Options.push_back("--undefined-glob=" + Name);
  return Options;
}

Expected<Invocation>
planLink(const RealCompiler &Compiler, const Invocation &FrontEnd,
         ArrayRef<std::string> Objects, const LinkOptions &Options,
         const Linkage &Symbols, const ScratchFolder &Scratch) {
  Invocation Link = FrontEnd;
  Link.Driver.clear();
  Words ForLLVM{"-import-instr-limit=" + utostr(Options.ImportLimit)};
  constexpr unsigned FirstToSkipVirtualCalls = 11;
  if (is_contained(FrontEnd.Arguments, "-fwhole-program-vtables") &&
      Compiler.Release.getMajor() >= FirstToSkipVirtualCalls)
    for (const std::string &Pattern : Symbols.StayVirtual)
      ForLLVM.push_back("-wholeprogramdevirt-skip=" + Pattern);
  if (Error Failure =
          linkerOptions(FrontEnd.Arguments, Options, Symbols, ForLLVM, Scratch)
              .moveInto(Link.Arguments))
    return Failure;
  std::string Linker = findLinker(Compiler);
  if (Linker.empty())
    return makeError("lld " + Twine(Compiler.Release.getMajor()) +
                     " is neither beside the compiler nor on the PATH");
  // The names of a program's symbols would not fit on a command line.
  append_range(Link.Arguments, Objects);
  size_t Flavour = Link.Arguments.front() == "-flavor" ? 2 : 0;
  std::string Text, File = Scratch.file("link-arguments");
  raw_string_ostream Out(Text);
  for (StringRef Word : drop_begin(Link.Arguments, Flavour)) {
    sys::printArg(Out, Word, /*Quote=*/true);
    Out << '\n';
  }
  if (Error Failure = writeFile(File, Text))
    return Failure;
  Link.Arguments.resize(Flavour);
  Link.Arguments.insert(Link.Arguments.begin(), Linker);
  return Link.with({"--rsp-quoting=posix", "@" + File});
}

} // namespace thinice
