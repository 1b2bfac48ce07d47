/* The API's answers, for a person to read. Whatever a server sends is printed as plain text. */
#pragma once

#include <jansson.h>

void ctl_print_status(const json_t *status);
void ctl_print_clients(const json_t *answer);
void ctl_print_bans(const json_t *answer);
void ctl_print_verdict(const json_t *verdict);
