#include "summary_state.h"

#include <stdlib.h>
#include <string.h>

typedef struct Span {
    json_int_t first, last;
} Span;

bool seeds_init(Seeds *seeds)
{
    *seeds = (Seeds){json_object(), json_array(), json_array()};
    return seeds->series && seeds->missing && seeds->repeated;
}

void seeds_free(Seeds *seeds)
{
    json_decref(seeds->series);
    json_decref(seeds->missing);
    json_decref(seeds->repeated);
}

static const json_t *soak_of(const json_t *line)
{
    return json_object_get(json_object_get(line, "timing"), "soak");
}

const char *line_series(const json_t *line)
{
    return text_at(soak_of(line), "series");
}

static void note_plan(json_t *series, const json_t *soak)
{
    json_int_t first = json_integer_value(json_object_get(soak, "first_seed"));
    json_int_t count = json_integer_value(json_object_get(soak, "matches"));
    char key[64];
    snprintf(key, sizeof key, "%lld+%lld", first, count);
    if (soak && first >= 0 && first < (json_int_t)1 << 60 && count >= 0 &&
        count < (json_int_t)1 << 60)
        json_object_set_new(json_object_get(series, "plans"), key,
                            json_pack("[I, I]", first, count));
}

bool seeds_add(Seeds *seeds, const json_t *line, const char *title)
{
    json_t *series = json_object_get(seeds->series, line_series(line));
    if (!series) {
        series = json_pack("{s:s, s:{}, s:{}}", "title", title, "hashes", "plans");
        json_object_set_new(seeds->series, line_series(line), json_incref(series));
        json_decref(series);
    }
    note_plan(series, soak_of(line));

    json_int_t seed = json_integer_value(json_object_get(line, "seed"));
    char key[32];
    snprintf(key, sizeof key, "%lld", seed);
    json_t *hashes = json_object_get(series, "hashes");
    json_int_t hash = (json_int_t)(strtoull(text_at(line, "hash"), NULL, 16) >> 1);
    const json_t *earlier = json_object_get(hashes, key);
    if (!earlier)
        json_object_set_new(hashes, key, json_integer(hash));
    else if (seeds->repeated_count++ < MAX_LISTED_SEEDS)
        json_array_append_new(seeds->repeated,
                              json_pack("{s:s, s:I, s:b}", "series", text_at(series, "title"),
                                        "seed", seed, "same", json_integer_value(earlier) == hash));
    return !earlier;
}

static int by_first(const void *a, const void *b)
{
    json_int_t first = ((const Span *)a)->first;
    json_int_t second = ((const Span *)b)->first;
    return (first > second) - (first < second);
}

static void add_missing(Seeds *seeds, const json_t *series, Span span)
{
    if (span.first > span.last)
        return;
    seeds->missing_count += (uint64_t)(span.last - span.first + 1);
    if (json_array_size(seeds->missing) < MAX_LISTED_SEEDS)
        json_array_append_new(seeds->missing,
                              json_pack("{s:s, s:I, s:I}", "series", text_at(series, "title"),
                                        "first", span.first, "last", span.last));
}

/* A soak that only time limited was to play all up to the last seed before the next soak's first.
 */
static size_t list_wanted(const json_t *series, const Span *played, size_t played_count,
                          Span *wanted)
{
    size_t count = 0;
    const char *key = NULL;
    const json_t *plan = NULL;
    json_object_foreach(json_object_get(series, "plans"), key, plan)
    {
        json_int_t first = json_integer_value(json_array_get(plan, 0));
        wanted[count++] = (Span){first, first + json_integer_value(json_array_get(plan, 1)) - 1};
    }
    if (count == 0)
        wanted[count++] = (Span){played[0].first, played[played_count - 1].first};
    qsort(wanted, count, sizeof *wanted, by_first);
    for (size_t i = 0; i < count; i++) {
        bool is_open = wanted[i].last < wanted[i].first;
        for (size_t at = 0; is_open && at < played_count &&
                            (i + 1 == count || played[at].first < wanted[i + 1].first);
             at++)
            wanted[i].last = played[at].first;
    }
    return count;
}

static void find_missing_in(Seeds *seeds, const json_t *series)
{
    json_t *hashes = json_object_get(series, "hashes");
    Span *played =
        calloc(json_object_size(hashes) + json_object_size(json_object_get(series, "plans")) + 1,
               sizeof *played);
    size_t played_count = 0;
    const char *key = NULL;
    const json_t *hash = NULL;
    if (!played)
        return;
    json_object_foreach(hashes, key, hash) played[played_count++].first = strtoll(key, NULL, 10);
    qsort(played, played_count, sizeof *played, by_first);
    Span *wanted = played + played_count;
    size_t wanted_count = played_count > 0 ? list_wanted(series, played, played_count, wanted) : 0;

    json_int_t next = 0;
    size_t at = 0;
    for (const Span *span = wanted; span < wanted + wanted_count; span++) {
        next = next > span->first ? next : span->first;
        for (; at < played_count && played[at].first <= span->last; at++) {
            add_missing(seeds, series, (Span){next, played[at].first - 1});
            next = next > played[at].first ? next : played[at].first + 1;
        }
        add_missing(seeds, series, (Span){next, span->last});
        next = next > span->last ? next : span->last + 1;
    }
    free(played);
}

void seeds_find_missing(Seeds *seeds)
{
    const char *name = NULL;
    const json_t *series = NULL;
    json_object_foreach(seeds->series, name, series) find_missing_in(seeds, series);
}
