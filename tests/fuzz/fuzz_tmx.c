/* Tiled maps as XML, with tilesets and templates in either format. */
#include "tiled_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    read_tiled_input(bytes, size, '<');
    return 0;
}
