/* What a signal does while the first match is being set up, before the host's loop runs. */
#pragma once

/* Has it exit with 0, after telling Agones if host_tell_agones_on_exit was called. */
void early_exit_on(int signal_number);
