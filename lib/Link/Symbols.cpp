#include "Link/Symbols.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/LTO/LTO.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELFObjectFile.h"

using namespace llvm;
using object::SymbolRef;

namespace thinice {

Expected<SymbolTable> SymbolReader::ofBitcode(MemoryBufferRef Bitcode) {
  std::unique_ptr<lto::InputFile> File;
  if (Error Failure = lto::InputFile::create(Bitcode).moveInto(File))
    return Failure;
  // dllexport and /include: reach the linker as options.
  SmallVector<StringRef> Words;
  SplitString(File->getCOFFLinkerOpts(), Words, " :,\"");
  DenseSet<StringRef> InOptions(Words.begin(), Words.end());
  SymbolTable Table;
  for (const lto::InputFile::Symbol &Read : File->symbols()) {
    LinkSymbol &Symbol = Table.emplace_back();
    Symbol.Name = Names.save(Read.getName());
    Symbol.IRName =
        Names.save(GlobalValue::dropLLVMManglingEscape(Read.getIRName()));
    Symbol.IsUndefined = Read.isUndefined();
    Symbol.IsWeak =
        Read.isWeak() || Read.isCommon() || Read.getComdatIndex() >= 0;
    Symbol.IsHidden = Read.getVisibility() == GlobalValue::HiddenVisibility;
    Symbol.IsOmittable = Read.canBeOmittedFromSymbolTable();
    Symbol.IsFunction = Read.isExecutable();
    StringRef Section = Read.getSectionName();
    Symbol.IsKept = InOptions.contains(Symbol.Name) ||
                    (!Section.empty() && !Section.contains('.'));
  }
  return Table;
}

Error SymbolReader::addObject(MemoryBufferRef Bytes,
                              std::vector<SymbolTable> &Into) {
  file_magic Kind = identify_magic(Bytes.getBuffer());
  if (Kind == file_magic::bitcode)
    return ofBitcode(Bytes).moveInto(Into.emplace_back());
  if (Kind == file_magic::unknown || Kind == file_magic::coff_import_library)
    return Error::success();
  std::unique_ptr<object::ObjectFile> File;
  if (Error Failure =
          object::ObjectFile::createObjectFile(Bytes).moveInto(File))
    return Failure;
  std::vector<SymbolRef> Symbols;
  if (Kind == file_magic::elf_shared_object)
    append_range(
        Symbols,
        cast<object::ELFObjectFileBase>(*File).getDynamicSymbolIterators());
  else
    append_range(Symbols, File->symbols());
  SymbolTable &Table = Into.emplace_back();
  for (const SymbolRef &Read : Symbols) {
    uint32_t Flags = 0;
    StringRef Name;
    if (Error Failure = joinErrors(Read.getFlags().moveInto(Flags),
                                   Read.getName().moveInto(Name)))
      return Failure;
    if (Flags & (SymbolRef::SF_Global | SymbolRef::SF_Undefined))
      Table.push_back(
          {Names.save(Name), "", bool(Flags & SymbolRef::SF_Undefined),
           bool(Flags & (SymbolRef::SF_Weak | SymbolRef::SF_Common)),
           bool(Flags & SymbolRef::SF_Hidden)});
  }
  return Error::success();
}

Expected<std::vector<SymbolTable>>
SymbolReader::ofFile(const std::string &Path) {
  auto Bytes = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
  if (!Bytes)
    return errorCodeToError(Bytes.getError());
  std::vector<SymbolTable> Tables;
  if (identify_magic((*Bytes)->getBuffer()) != file_magic::archive) {
    if (Error Failure = addObject(**Bytes, Tables))
      return Failure;
    return Tables;
  }
  std::unique_ptr<object::Archive> Archive;
  if (Error Failure = object::Archive::create(**Bytes).moveInto(Archive))
    return Failure;
  Error Unread = Error::success();
  for (const object::Archive::Child &Member : Archive->children(Unread)) {
    Expected<MemoryBufferRef> Object = Member.getMemoryBufferRef();
    if (Error Failure =
            Object ? addObject(*Object, Tables) : Object.takeError())
      return joinErrors(std::move(Failure), std::move(Unread));
  }
  if (Unread)
    return Unread;
  return Tables;
}

} // namespace thinice
