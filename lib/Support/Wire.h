// The byte format in which child processes and the cache hand back results.
// Unlike JSON it carries paths that are not UTF-8. A struct takes part by
// listing its members in a static `fields` function.

#ifndef THINICE_SUPPORT_WIRE_H
#define THINICE_SUPPORT_WIRE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace thinice::wire {

constexpr size_t MaxNumberBytes = 10;

template <class T> constexpr bool IsVector = false;
template <class T> constexpr bool IsVector<std::vector<T>> = true;

template <class T> void write(llvm::raw_ostream &Out, const T &Value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    llvm::encodeULEB128(static_cast<uint64_t>(Value), Out);
  } else if constexpr (std::is_same_v<T, std::string>) {
    write(Out, Value.size());
    Out << Value;
  } else if constexpr (IsVector<T>) {
    write(Out, Value.size());
    for (const auto &Element : Value)
      write(Out, Element);
  } else {
    std::apply([&](const auto &...Field) { (write(Out, Field), ...); },
               T::fields(Value));
  }
}

/// Takes one value off the front of \p In. False if it is cut short.
template <class T> bool read(llvm::StringRef &In, T &Value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    unsigned Length = 0;
    const char *Error = nullptr;
    Value = static_cast<T>(
        llvm::decodeULEB128(In.bytes_begin(), &Length,
                            In.take_front(MaxNumberBytes).bytes_end(), &Error));
    In = In.substr(Length);
    return !Error;
  } else if constexpr (std::is_same_v<T, std::string> || IsVector<T>) {
    size_t Size = 0;
    if (!read(In, Size) || Size > In.size())
      return false;
    if constexpr (IsVector<T>) {
      Value.clear();
      while (Size--)
        if (!read(In, Value.emplace_back()))
          return false;
    } else {
      Value = In.take_front(Size).str();
      In = In.drop_front(Size);
    }
    return true;
  } else {
    return std::apply([&](auto &...Field) { return (read(In, Field) && ...); },
                      T::fields(Value));
  }
}

template <class T> std::string encode(const T &Value) {
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  write(Out, Value);
  return Bytes;
}

/// The value that \p Bytes holds, if it holds exactly one.
template <class T> std::optional<T> decode(llvm::StringRef Bytes) {
  T Value{};
  if (read(Bytes, Value) && Bytes.empty())
    return Value;
  return std::nullopt;
}

} // namespace thinice::wire

#endif
