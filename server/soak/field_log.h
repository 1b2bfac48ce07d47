/* Keeps what a report draws: the tickets, and where units die and where they are held up. */
#pragma once

#include "soak/result.h"

typedef struct FieldLogger FieldLogger;

/* NULL without memory. */
FieldLogger *field_logger_create(const MatchDef *def, const Frame *first, FieldLog *field_log);
void field_logger_destroy(FieldLogger *logger);

void field_logger_watch(FieldLogger *logger, const Frame *frame);
