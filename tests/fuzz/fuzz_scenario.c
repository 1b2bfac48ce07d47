/* Scenario files. One that is accepted has each setting in its range, and builds or says why not.
 */
#include "content/settings.h"
#include "content_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* A slash, typed or escaped, could name any file on this machine. */
    if (memchr(bytes, '/', size) || memchr(bytes, '\\', size))
        return 0;
    Scenario scenario;
    Problem problem = {""};
    if (scenario_parse(&scenario, NOWHERE "my.yaml", (const char *)bytes, size, &problem)) {
        Settings settings;
        require(settings_list(&settings, &scenario));
        for (const Setting *setting = settings.items; setting < settings.items + settings.count;
             setting++) {
            if (setting->type == PARAM_WEAPONS)
                continue;
            float value = (float)param_get(setting, &scenario);
            require(setting->choices
                        ? setting->choices[(int)value] != NULL
                        : value >= (float)setting->min && value <= (float)setting->max);
        }
        settings_free(&settings);
        require_one_msgpack_value(scenario.meta.bytes, scenario.meta.size);
        for (int type = 0; type < scenario.rules.type_count; type++) {
            Meta meta = scenario_type_meta(&scenario, type);
            require_one_msgpack_value(meta.bytes, meta.size);
        }
        require_that_it_builds_or_says_why(&scenario);
    } else {
        require(strncmp(problem.message, NOWHERE, strlen(NOWHERE)) == 0);
    }
    scenario_free(&scenario);
    return 0;
}
