#include "keys.h"

#define ESCAPE 0x1B

int keys_decode(KeyDecoder *decoder, unsigned char byte)
{
    KeyDecoder before = *decoder;
    *decoder = DECODING_TEXT;
    if (byte == ESCAPE) {
        *decoder = DECODING_ESCAPE;
        return KEY_NONE;
    }
    int opens_sequence = before == DECODING_ESCAPE && (byte == '[' || byte == 'O');
    int is_parameter = before == DECODING_SEQUENCE && byte >= ' ' && byte < '@';
    if (opens_sequence || is_parameter) {
        *decoder = DECODING_SEQUENCE;
        return KEY_NONE;
    }
    if (before == DECODING_SEQUENCE)
        return byte >= 'A' && byte <= 'D' ? KEY_UP + (byte - 'A') : KEY_NONE;
    return byte;
}
