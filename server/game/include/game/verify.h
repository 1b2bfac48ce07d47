/* Plays a recording's match again from its definition, seed and commands. */
#pragma once

#include "base/problem.h"
#include "recording/recording.h"

typedef enum VerifyVerdict {
    VERIFY_SAME,
    VERIFY_DIFFERS,
    VERIFY_OTHER_RULES, /* it differs, but another simulation made it, so that proves nothing */
    VERIFY_UNREADABLE,
} VerifyVerdict;

typedef struct Verification {
    VerifyVerdict verdict;
    uint32_t tick;   /* the first that differs, or the last that was checked */
    Problem problem; /* why it is unreadable */
} Verification;

Verification verify_recording(Recording *recording);
