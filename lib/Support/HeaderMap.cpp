#include "Support/HeaderMap.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace thinice {

/// As clang's HeaderMap.cpp hashes a name that is in lower case.
static size_t hashOfName(StringRef Name) {
  unsigned Hash = 0;
  for (char C : Name)
    Hash += C * 13;
  return Hash;
}

uint32_t HeaderMapBuilder::addString(const Twine &Text) {
  auto Offset = uint32_t(Strings.size());
  Strings.append(Text.str()).push_back('\0');
  return Offset;
}

void HeaderMapBuilder::add(StringRef Folder, ArrayRef<std::string> Names) {
  uint32_t Prefix = addString(Folder + "/");
  for (StringRef Name : Names) {
    uint32_t Offset = addString(Name);
    ByName.try_emplace(Name.lower(), clang::HMapBucket{Offset, Prefix, Offset});
  }
}

std::string HeaderMapBuilder::bytes() const {
  std::vector<clang::HMapBucket> Buckets(NextPowerOf2(2 * ByName.size()));
  for (const auto &[Name, Bucket] : ByName) {
    size_t Index = hashOfName(Name);
    while (Buckets[Index % Buckets.size()].Key != clang::HMAP_EmptyBucketKey)
      ++Index;
    Buckets[Index % Buckets.size()] = Bucket;
  }
  StringRef Table(reinterpret_cast<const char *>(Buckets.data()),
                  Buckets.size() * sizeof(clang::HMapBucket));
  clang::HMapHeader Header{};
  Header.Magic = clang::HMAP_HeaderMagicNumber;
  Header.Version = clang::HMAP_HeaderVersion;
  Header.StringsOffset = sizeof(Header) + Table.size();
  Header.NumEntries = ByName.size();
  Header.NumBuckets = Buckets.size();
  StringRef Start(reinterpret_cast<const char *>(&Header), sizeof(Header));
  return (Start + Table + Strings).str();
}

} // namespace thinice
