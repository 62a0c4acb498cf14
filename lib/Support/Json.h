// llvm::json, made safe for text that other people wrote.

#ifndef THINICE_SUPPORT_JSON_H
#define THINICE_SUPPORT_JSON_H

#include "Support/Error.h"
#include "llvm/Support/JSON.h"

namespace thinice {

/// Source text and paths need not be UTF-8, and JSON must.
inline std::string jsonText(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

inline llvm::json::Array jsonTexts(llvm::ArrayRef<std::string> Texts) {
  return llvm::json::Array(llvm::map_range(Texts, jsonText));
}

/// LLVM's parsers recurse without a limit of their own.
inline llvm::Error checkJsonDepth(llvm::StringRef Text) {
  constexpr int MaxDepth = 256;
  int Depth = 0;
  bool InString = false;
  for (size_t Index = 0; Index < Text.size(); ++Index) {
    char C = Text[Index];
    if (InString && C == '\\')
      ++Index;
    else if (C == '"')
      InString = !InString;
    else if (!InString)
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
    if (Depth > MaxDepth)
      return makeError("nested more than " + llvm::Twine(MaxDepth) + " deep");
  }
  return llvm::Error::success();
}

inline llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text) {
  if (llvm::Error TooDeep = checkJsonDepth(Text))
    return TooDeep;
  return llvm::json::parse(Text);
}

/// The value that \p Keys lead to through nested objects, or null.
inline const llvm::json::Value &
jsonAt(const llvm::json::Value &Root,
       std::initializer_list<llvm::StringRef> Keys) {
  static const llvm::json::Value Null(nullptr);
  const llvm::json::Value *At = &Root;
  for (llvm::StringRef Key : Keys) {
    const llvm::json::Object *Members = At->getAsObject();
    At = Members ? Members->get(Key) : nullptr;
    if (!At)
      return Null;
  }
  return *At;
}

/// The strings in \p List, if it is an array.
inline std::vector<std::string> jsonStrings(const llvm::json::Value &List) {
  std::vector<std::string> Strings;
  if (const llvm::json::Array *Items = List.getAsArray())
    for (const llvm::json::Value &Item : *Items)
      if (auto Text = Item.getAsString())
        Strings.push_back(Text->str());
  return Strings;
}

} // namespace thinice

#endif
