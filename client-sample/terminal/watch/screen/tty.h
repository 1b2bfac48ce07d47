/* Takes over the terminal, and gives it back as it was. */
#ifndef TTY_H
#define TTY_H

#include <stdbool.h>
#include <stddef.h>
#include <termios.h>

typedef struct Tty {
    bool has_keyboard;
    bool taken_over;
    struct termios original;
} Tty;

void tty_enter(Tty *tty);
void tty_leave(Tty *tty);

/* If Ctrl-Z was pressed, gives the terminal back and sleeps until `fg`. */
void tty_suspend_if_asked(Tty *tty);

/* True once after each resize or stop, when the screen's contents are no longer known. */
bool tty_needs_repaint(Tty *tty);

/* Leaves the numbers alone if the terminal does not know its size. */
void tty_size(int *width, int *height);

/* Returns false, with errno set, when the write fails. */
bool tty_write(const char *bytes, size_t size);

#endif
