#include "entropy.h"

#include "system.h"

#include <bcrypt.h>

OsError entropy_read(void *bytes, size_t size) {
  return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0 ? OS_OK : OS_ERROR_NO_MEMORY;
}
