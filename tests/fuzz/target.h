/* What each fuzz_NAME.c defines. It returns 0, and aborts when it finds a fault. */
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
