/* The figures of the report's page. */
#pragma once

#include "summary_state.h"

void figure_lengths(const Summary *summary, int group_index, FILE *file);
void figure_tickets(const Group *group, FILE *file);
void figure_tick_times(const Group *group, FILE *file);
void figure_match_memory(const Group *group, FILE *file);
void figure_soak_memory(const Summary *summary, FILE *file);

/* Of deaths and of slow spots. */
void figure_heat_maps(const Field *field, FILE *file);
