/* Decodes a terminal's input a byte at a time, since an escape sequence may come in pieces. */
#ifndef KEYS_H
#define KEYS_H

/* Any other key is its own character. */
enum { KEY_NONE = 0, KEY_UP = 256, KEY_DOWN, KEY_RIGHT, KEY_LEFT };

typedef enum KeyDecoder { DECODING_TEXT, DECODING_ESCAPE, DECODING_SEQUENCE } KeyDecoder;

int keys_decode(KeyDecoder *decoder, unsigned char byte);

#endif
