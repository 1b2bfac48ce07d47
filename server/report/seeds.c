#include "seeds.h"

#include "json_fields.h"

#include <stdlib.h>
#include <string.h>

#define MAX_COUNTED_SEEDS 10000000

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

static json_int_t whole_at(const json_t *object, const char *key)
{
    json_int_t number = json_integer_value(json_object_get(object, key));
    return number >= 0 && number < MAX_SEED ? number : 0;
}

/* A plan is the "soak" of its lines, with the last seed of each shard that has been seen. */
static void note_plan(json_t *series, const json_t *soak, json_int_t seed)
{
    json_int_t shards = whole_at(soak, "shards");
    json_int_t first = whole_at(soak, "first_seed");
    if (shards == 0 || seed < first)
        return;
    char key[96];
    snprintf(key, sizeof key, "%lld %lld %lld %d", first, whole_at(soak, "matches"), shards,
             json_is_true(json_object_get(soak, "timed")));
    json_t *plans = json_object_get(series, "plans");
    if (!json_object_get(plans, key))
        json_object_set_new(plans, key,
                            json_pack("{s:o, s:{}}", "soak", json_deep_copy(soak), "last_seeds"));
    json_t *last_seeds = json_object_get(json_object_get(plans, key), "last_seeds");
    snprintf(key, sizeof key, "%lld", (seed - first) % shards);
    if (seed >= whole_at(last_seeds, key))
        json_object_set_new(last_seeds, key, json_integer(seed));
}

bool seeds_add(Seeds *seeds, const json_t *line, const char *title)
{
    json_t *series = json_object_get(seeds->series, line_series(line));
    if (!series) {
        series = json_pack("{s:s, s:{}, s:{}}", "title", title, "hashes", "plans");
        json_object_set_new(seeds->series, line_series(line), json_incref(series));
        json_decref(series);
    }
    json_int_t seed = whole_at(line, "seed");
    note_plan(series, soak_of(line), seed);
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

/* Shards that time limits each get as far as they can, but each plays at least one match. */
static void find_missing_in_timed(Seeds *seeds, const json_t *series, const json_t *plan)
{
    const json_t *soak = json_object_get(plan, "soak");
    json_int_t first = whole_at(soak, "first_seed");
    json_int_t shards = whole_at(soak, "shards");
    json_int_t matches = whole_at(soak, "matches");
    char key[32];
    for (json_int_t shard = 0; shard < shards && (matches == 0 || shard < matches) &&
                               seeds->missing_count < MAX_COUNTED_SEEDS;
         shard++) {
        snprintf(key, sizeof key, "%lld", shard);
        json_int_t last = whole_at(json_object_get(plan, "last_seeds"), key);
        for (json_int_t seed = first + shard;
             (seed <= last || seed == first + shard) && seeds->missing_count < MAX_COUNTED_SEEDS;
             seed += shards) {
            snprintf(key, sizeof key, "%lld", seed);
            if (!json_object_get(json_object_get(series, "hashes"), key))
                add_missing(seeds, series, (Span){seed, seed});
        }
    }
}

/* Lines that tell of no plan should have every seed from their first to their last. */
static size_t list_wanted(Seeds *seeds, const json_t *series, Span played, Span *wanted)
{
    size_t count = 0;
    const char *key = NULL;
    const json_t *plan = NULL;
    json_t *plans = json_object_get(series, "plans");
    json_object_foreach(plans, key, plan)
    {
        const json_t *soak = json_object_get(plan, "soak");
        json_int_t first = whole_at(soak, "first_seed");
        if (json_is_true(json_object_get(soak, "timed")))
            find_missing_in_timed(seeds, series, plan);
        else
            wanted[count++] = (Span){first, first + whole_at(soak, "matches") - 1};
    }
    if (json_object_size(plans) == 0)
        wanted[count++] = played;
    qsort(wanted, count, sizeof *wanted, by_first);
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
    size_t wanted_count =
        played_count > 0
            ? list_wanted(seeds, series, (Span){played[0].first, played[played_count - 1].first},
                          wanted)
            : 0;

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
