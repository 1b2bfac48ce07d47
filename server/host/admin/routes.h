/* What each path answers: the browser client, which is compiled in, the probes, the metrics and the
 * API. */
#pragma once

#include "http.h"
#include "session/host_state.h"

HttpAnswer routes_answer(Host *host, const HttpRequest *request);
