#include "guesses.h"

#include <sodium.h>
#include <string.h>

/* Hashes are compared, so that not even the secret's length shows. */
static bool texts_match(const char *a, const char *b)
{
    unsigned char hashes[2][crypto_generichash_BYTES];
    crypto_generichash(hashes[0], sizeof hashes[0], (const unsigned char *)a, strlen(a), NULL, 0);
    crypto_generichash(hashes[1], sizeof hashes[1], (const unsigned char *)b, strlen(b), NULL, 0);
    return sodium_memcmp(hashes[0], hashes[1], sizeof hashes[0]) == 0;
}

/* Even the right one must wait its turn, or a refusal would still tell a guesser that it was wrong.
 */
Guess guess_judge(TokenBucket *guesses, uint64_t now_ms, const char *secret, const char *given)
{
    if (!*given)
        return GUESS_MISSING;
    TokenBucket if_wrong = *guesses;
    if (!token_bucket_take(&if_wrong, now_ms, 1.0 / GUESS_EVERY_S, GUESS_BURST))
        return GUESS_TOO_SOON;
    if (texts_match(secret, given))
        return GUESS_RIGHT;
    *guesses = if_wrong;
    return GUESS_WRONG;
}
