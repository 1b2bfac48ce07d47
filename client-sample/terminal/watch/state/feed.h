/* The latest kills, news and chat. They are kept apart, or kills would flush out the rest. */
#ifndef FEED_H
#define FEED_H

#include "watch/map/type_glyphs.h"
#include "watch/screen/text_writer.h"

#define FEED_LINES 64

typedef struct Phrase {
    Colour foreground;
    char text[SALIENT_TEXT_SIZE + 8];
} Phrase;

typedef struct FeedLine {
    Phrase phrases[4];
} FeedLine;

typedef struct Feed {
    FeedLine lines[FEED_LINES];
    int newest, count;
} Feed;

typedef struct Feeds {
    Feed kills, news, chat;
} Feeds;

void feeds_note_event(Feeds *feeds, const Canvas *canvas, const TypeGlyphs *glyphs,
                      const SalientClient *client, const SalientEvent *event);

/* Writes the newest lines first, as many as the writer has room for. */
void feed_draw(const Feed *feed, TextWriter *writer);

/* "Red wins", and so on. */
const char *outcome_text(SalientOutcome outcome);

#endif
