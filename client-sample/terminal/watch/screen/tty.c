#include "tty.h"

#include "process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* The alternate screen, with no cursor and no wrapping at the right edge. */
static const char ENTER[] = "\033[?1049h\033[?25l\033[?7l";
static const char LEAVE[] = "\033[0m\033[?7h\033[?25h\033[?1049l";

static volatile sig_atomic_t resized, suspend_asked, continued;

static void note_signal(int signal_number)
{
    if (signal_number == SIGWINCH)
        resized = 1;
    else if (signal_number == SIGTSTP)
        suspend_asked = 1;
    else
        continued = 1;
}

/* Keys come at once and unechoed. Ctrl-C and Ctrl-Z still signal, but Ctrl-S does not block us. */
static void take_over(Tty *tty)
{
    struct termios raw = tty->original;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_iflag &= ~(tcflag_t)IXON;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;

    /* In the background this stops us, until `fg` or `kill`. */
    while (tty->has_keyboard && tcsetattr(STDIN_FILENO, TCSANOW, &raw) != 0 && errno == EINTR)
        if (process_must_stop())
            return;
    if (!tty->taken_over)
        tty_write(ENTER, strlen(ENTER));
    tty->taken_over = true;
}

void tty_enter(Tty *tty)
{
    process_catch(SIGWINCH, note_signal);
    process_catch(SIGTSTP, note_signal);
    process_catch(SIGCONT, note_signal);
    tty->has_keyboard = tcgetattr(STDIN_FILENO, &tty->original) == 0;
    take_over(tty);
}

void tty_leave(Tty *tty)
{
    if (!tty->taken_over)
        return;
    tty->taken_over = false;
    if (tty->has_keyboard) {
        tcflush(STDIN_FILENO, TCIFLUSH);
        tcsetattr(STDIN_FILENO, TCSANOW, &tty->original);
    }
    tty_write(LEAVE, strlen(LEAVE));
}

void tty_suspend_if_asked(Tty *tty)
{
    if (!suspend_asked)
        return;
    suspend_asked = 0;
    tty_leave(tty);
    process_catch(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    process_catch(SIGTSTP, note_signal);
    continued = 1;
}

bool tty_needs_repaint(Tty *tty)
{
    bool was_resized = resized;
    bool was_continued = continued && !process_must_stop();
    if (was_resized)
        resized = 0;
    if (was_continued) {
        continued = 0;
        take_over(tty);
    }
    return was_resized || was_continued;
}

void tty_size(int *width, int *height)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return;
    *width = size.ws_col;
    *height = size.ws_row;
}

bool tty_write(const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(STDOUT_FILENO, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}
