#include "Catalogue/Releases.h"
#include "Fuzzer.h"

void thinice::fuzz(llvm::StringRef Input) {
  auto Parsed = llvm::expectedToOptional(Releases::parse(Input));
  if (!Parsed)
    return;
  require((*Parsed - Releases::all()).empty(), "only known releases");
  std::string Printed = Parsed->str();
  if (size_t And = Printed.find(" and"); And != Printed.npos)
    Printed.replace(And, 4, ",");
  require(llvm::expectedToOptional(Releases::parse(Printed)) == Parsed,
          "a set prints as what it means");
}
