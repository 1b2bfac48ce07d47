/* Finds what a mistyped word was meant to be. */
#ifndef SPELLING_H
#define SPELLING_H

/* The index of the choice that is the fewest edits from the word. `count` is at least 1. */
int spelling_nearest(const char *word, const char *const *choices, int count);

#endif
