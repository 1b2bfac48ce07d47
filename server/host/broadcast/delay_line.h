/* Holds back matches, scenes and news for a fixed length of match time, across the change from one
 * match to the next. Scenes wait as snapshots, which take about a byte for each entity. */
#pragma once

#include "replication/change_tracker.h"

typedef struct DelayLine DelayLine;

typedef enum DelayedKind { DELAYED_NOTHING, DELAYED_MATCH, DELAYED_NEWS } DelayedKind;

typedef struct Delayed {
    DelayedKind kind;
    SalientCamp camp; /* whom the news is for */
    Writer message;   /* borrowed until the next call */
} Delayed;

/* NULL without memory. */
DelayLine *delay_line_create(int delay_s);
void delay_line_destroy(DelayLine *line);

/* Forgets everything, the match that it shows included. */
void delay_line_clear(DelayLine *line);

/* What goes in. Nothing else is taken before the first match, whose match info is copied. */
void delay_line_add_match(DelayLine *line, const MatchInfo *info);
void delay_line_set_tick(DelayLine *line, uint32_t tick);
void delay_line_add_news(DelayLine *line, SalientCamp camp, const Writer *message);

/* Whether the view is to have a scene for this tick. That comes from the change tracker's last
 * publish. */
bool delay_line_wants_scene(const DelayLine *line, SalientCamp view, bool is_watched);
void delay_line_add_scene(DelayLine *line, SalientCamp view, ChangeTracker *tracker);

/* What comes out: call it until there is nothing. A match frees the last one's info and scenes.
 * The first is not held back, as match info gives nothing away. */
Delayed delay_line_next(DelayLine *line);

/* NULL until a match, and one of the view's scenes, has come out. */
const MatchInfo *delay_line_match_info(const DelayLine *line);
const SalientScene *delay_line_scene(const DelayLine *line, SalientCamp view);

/* Memory ran out, and something is missing. */
bool delay_line_has_failed(const DelayLine *line);
