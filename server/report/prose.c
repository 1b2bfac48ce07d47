#include "prose.h"

#include "base/plural.h"
#include "base/shell_word.h"
#include "salient/types.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#define MAX_NAMED_SEEDS 50

Sentence sentence(const char *format, ...)
{
    Sentence result;
    va_list values;
    va_start(values, format);
    vsnprintf(result.text, sizeof result.text, format, values);
    va_end(values);
    salient_text_clean(result.text);
    return result;
}

Sentence say_totals(const Summary *summary)
{
    const uint64_t *winners = summary->winners;
    Sentence unchecked = summary->unchecked == summary->matches
                             ? sentence(", with checks off")
                             : sentence(", with checks off in %" PRIu64, summary->unchecked);
    return sentence("%s: red won %" PRIu64 ", blue %" PRIu64 ", drawn %" PRIu64
                    ", cut short %" PRIu64 "; %" PRIu64 " failed%s.",
                    plural((int64_t)summary->matches, "match").text, winners[WINNER_RED],
                    winners[WINNER_BLUE], winners[WINNER_DRAW], winners[WINNER_NONE],
                    summary->failed, summary->unchecked > 0 ? unchecked.text : "");
}

Sentence say_share(uint64_t count, uint64_t total)
{
    Share share = share_of(count, total);
    return sentence("%.1f%% (%.1f to %.1f)", 100 * share.rate, 100 * share.low, 100 * share.high);
}

Sentence say_clock(double ticks)
{
    unsigned long long seconds = (unsigned long long)(ticks / TICKS_A_SECOND);
    return sentence("%llu:%02llu", seconds / 60, seconds % 60);
}

static Sentence say_span(const json_t *item)
{
    double first = number_at(item, "first");
    double last = number_at(item, "last");
    return first == last ? sentence("%.0f", first) : sentence("%.0f to %.0f", first, last);
}

static Sentence say_repeat(const json_t *item)
{
    return sentence("%.0f%s", number_at(item, "seed"),
                    json_is_true(json_object_get(item, "same")) ? "" : " (with another result)");
}

/* A series is named only when there are several. */
static Sentence say_seeds(const Summary *summary, const json_t *items, uint64_t count,
                          const char *what, Sentence (*say_item)(const json_t *))
{
    if (count == 0)
        return sentence("%s", "");
    Sentence list =
        sentence("%" PRIu64 " %s %s:", count, count == 1 ? "seed is" : "seeds are", what);
    size_t size = json_array_size(items);
    for (size_t i = 0; i < size && i < MAX_NAMED_SEEDS; i++) {
        const json_t *item = json_array_get(items, i);
        const char *series = text_at(item, "series");
        bool ends_series = i + 1 == MAX_NAMED_SEEDS ||
                           strcmp(series, text_at(json_array_get(items, i + 1), "series")) != 0;
        bool names_series = ends_series && json_object_size(summary->seeds.series) > 1;
        list = sentence("%s%s %s%s%s", list.text, i == 0 ? "" : ",", say_item(item).text,
                        names_series ? " of " : "", names_series ? series : "");
    }
    return sentence("%s%s.", list.text, size > MAX_NAMED_SEEDS ? ", and more" : "");
}

Sentence say_missing(const Summary *summary)
{
    return say_seeds(summary, summary->seeds.missing, summary->seeds.missing_count, "missing",
                     say_span);
}

Sentence say_repeated(const Summary *summary)
{
    return say_seeds(summary, summary->seeds.repeated, summary->seeds.repeated_count, "repeated",
                     say_repeat);
}

static Sentence quote_for_shell(const char *word)
{
    Sentence quoted = {""};
    FILE *file = fmemopen(quoted.text, sizeof quoted.text - 1, "w");
    if (file) {
        shell_word_write(file, word);
        fclose(file);
    }
    return quoted;
}

Sentence say_viewing_command(const json_t *line, size_t failure_index)
{
    const char *path = text_at(line, "recording");
    if (!*path)
        return sentence("%s", "");
    return sentence("salient replay play %s%s --failure %zu", *path == '-' ? "./" : "",
                    quote_for_shell(path).text, failure_index + 1);
}

Sentence say_failure(const json_t *failure)
{
    return sentence("%s", text_at(failure, json_object_get(failure, "text") ? "text" : "kind"));
}
