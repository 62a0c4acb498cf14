// Errors that carry nothing but a sentence for the user.

#ifndef THINICE_SUPPORT_ERROR_H
#define THINICE_SUPPORT_ERROR_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace thinice {

inline llvm::Error makeError(const llvm::Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

} // namespace thinice

#endif
