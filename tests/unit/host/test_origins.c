#include "limits/origins.h"

#include <criterion/criterion.h>

Test(origins, only_our_own_page_and_those_named_may_connect)
{
    HostDef def = {.bind = "0.0.0.0",
                   .allowed_origins = (const char *[]){"https://games.example/"},
                   .allowed_origin_count = 1};
    cr_assert(origin_is_allowed(&def, "", "war.example:8080"));
    cr_assert(origin_is_allowed(&def, "http://war.example:8080", "war.example:8080"));
    cr_assert(origin_is_allowed(&def, "https://games.example", "war.example:8080"));
    cr_assert(!origin_is_allowed(&def, "https://games.exam", "war.example:8080"));
    cr_assert(!origin_is_allowed(&def, "http://war.example:9090", "war.example:8080"));
    cr_assert(!origin_is_allowed(&def, "null", "war.example:8080"));
}

Test(origins, on_loopback_a_strangers_name_is_not_our_own_page)
{
    HostDef def = {.bind = "127.0.0.1"};
    cr_assert(origin_is_allowed(&def, "http://localhost:8080", "localhost:8080"));
    cr_assert(origin_is_allowed(&def, "http://127.0.0.1:8080", "127.0.0.1:8080"));
    cr_assert(!origin_is_allowed(&def, "http://stranger.example:8080", "stranger.example:8080"));
}
