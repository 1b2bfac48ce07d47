#include "watch.h"

#include "live.h"
#include "plain.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Returns whether the user's locale is UTF-8. Names are UTF-8, so measuring them needs such a
 * locale. */
static bool adopt_utf8_locale(void)
{
    if (setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0)
        return true;
    setlocale(LC_CTYPE, "C.UTF-8");
    return false;
}

static bool can_go_live(const Options *options)
{
    const char *terminal = getenv("TERM");
    bool is_dumb = terminal && strcmp(terminal, "dumb") == 0;
    return isatty(STDOUT_FILENO) && !is_dumb && !options->plain && options->count == 0;
}

ExitCode watch_run(const Options *options)
{
    bool live = can_go_live(options);
    const char *no_colour = getenv("NO_COLOR");
    Capabilities capabilities = {.colour = live && !(no_colour && *no_colour),
                                 .unicode = adopt_utf8_locale() && !options->ascii};
    Viewer *viewer = viewer_create(options, capabilities);
    if (!viewer || !viewer_connect(viewer)) {
        viewer_destroy(viewer);
        return exit_for_no_memory();
    }
    ExitCode code = live ? live_run(viewer) : plain_run(viewer);
    viewer_destroy(viewer);
    return code;
}
