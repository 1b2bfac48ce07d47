#include "test_spectators.h"

#include "comparison.h"
#include "mirror.h"
#include "replication/subscription.h"
#include "sim/random.h"

#define MAX_DELAY_BEATS 3
#define REPEAT_SHARE 0.1f /* of the chance of loss */
#define ACK_EVERY_BEATS 5

/* Under loss, a world is always wrong somewhere. So now and then the network is perfect for a
 * while, and by the end of that the world must be right. */
#define ROUND_BEATS (30 * TICKS_PER_SECOND)
#define CALM_BEATS (4 * TICKS_PER_SECOND)

typedef struct Spectator {
    TestSpectators *audience;
    int number;
    SalientCamp view;
    uint32_t every_beats;
    Subscription *subscription;
    Mirror mirror;
    bool is_whole; /* nothing was held back from its last snapshot */
    bool failed;
} Spectator;

/* Its bytes follow it. */
typedef struct Envelope {
    Spectator *spectator;
    bool is_ack;
    size_t size;
} Envelope;

struct TestSpectators {
    Game *game;
    float loss;
    bool calm;
    uint32_t beat; /* the tick, until the match ends and this goes on */
    Random random;
    ChangeTracker *trackers[VIEW_COUNT];
    Writer mail[MAX_DELAY_BEATS + 1]; /* by the beat that it is due */
    Writer message;
    Reader reader;
    Viewing viewing;
    int count;
    Spectator spectators[];
};

static bool seat(TestSpectators *audience, int number)
{
    static const SalientCamp VIEWS[VIEW_COUNT] = {SALIENT_NO_CAMP, SALIENT_RED, SALIENT_BLUE};
    static const int RATES[] = {15, 30, 5};
    SalientView view = {.snapshots_per_second = RATES[number / VIEW_COUNT % 3]};
    Spectator *spectator = &audience->spectators[number];
    *spectator = (Spectator){audience,
                             number + 1,
                             VIEWS[number % VIEW_COUNT],
                             (uint32_t)(TICKS_PER_SECOND / view.snapshots_per_second),
                             subscription_create(0),
                             {field_layout_of_this_version()}};
    if (!spectator->subscription)
        return false;
    subscription_set_view(spectator->subscription, &view);
    return subscription_start_match(spectator->subscription, &audience->game->projection.info) &&
           mirror_start_match(&spectator->mirror, &audience->reader);
}

TestSpectators *test_spectators_create(Game *game, int count, float loss)
{
    TestSpectators *audience = calloc(1, sizeof *audience + (size_t)count * sizeof(Spectator));
    if (!audience)
        return NULL;
    *audience =
        (TestSpectators){game, loss, .random = random_from_seed(~game->seed), .count = count};
    match_info_encode(&audience->message, &game->projection.info);
    bool ready = !audience->message.failed &&
                 reader_open(&audience->reader, audience->message.bytes, audience->message.size);
    for (int view = 0; view < VIEW_COUNT && ready; view++) {
        audience->trackers[view] = tracker_create(&game->projection.info);
        ready = audience->trackers[view] != NULL;
    }
    for (int i = 0; i < count && ready; i++)
        ready = seat(audience, i);
    if (ready)
        return audience;
    test_spectators_destroy(audience);
    return NULL;
}

void test_spectators_destroy(TestSpectators *audience)
{
    if (!audience)
        return;
    for (int i = 0; i < audience->count; i++) {
        subscription_destroy(audience->spectators[i].subscription);
        mirror_free(&audience->spectators[i].mirror);
    }
    for (int view = 0; view < VIEW_COUNT; view++)
        tracker_destroy(audience->trackers[view]);
    for (int i = 0; i <= MAX_DELAY_BEATS; i++)
        writer_free(&audience->mail[i]);
    writer_free(&audience->message);
    reader_free(&audience->reader);
    free(audience);
}

static void post(TestSpectators *audience, Envelope envelope, const uint8_t *bytes)
{
    float loss = audience->calm ? 0.0f : audience->loss;
    int copies = 1 + random_chance(&audience->random, REPEAT_SHARE * loss);
    for (int copy = 0; copy < copies; copy++) {
        if (random_chance(&audience->random, loss)) {
            audience->viewing.lost_packets += !envelope.is_ack && copy == 0;
            continue;
        }
        uint32_t delay =
            audience->calm ? 0 : (uint32_t)random_between(&audience->random, 0, MAX_DELAY_BEATS);
        Writer *mail = &audience->mail[(audience->beat + delay) % (MAX_DELAY_BEATS + 1)];
        write_raw(mail, &envelope, sizeof envelope);
        write_raw(mail, bytes, envelope.size);
    }
}

static void post_snapshot(void *receiver, const uint8_t *bytes, size_t size)
{
    Spectator *spectator = receiver;
    spectator->audience->viewing.packets++;
    spectator->audience->viewing.bytes += size;
    post(spectator->audience, (Envelope){spectator, false, size}, bytes);
}

static uint64_t now_ms(const TestSpectators *audience)
{
    return (uint64_t)audience->beat * 1000 / TICKS_PER_SECOND;
}

static void report(Spectator *spectator, Failure failure, const char *fault, Findings *findings)
{
    Failure named = failure;
    snprintf(named.detail, sizeof named.detail, "client %d %s", spectator->number, fault);
    if (!spectator->failed)
        findings_add(findings, named);
    spectator->failed = true;
}

static void send_snapshot(TestSpectators *audience, Spectator *spectator, Findings *findings)
{
    ChangeTracker *tracker = audience->trackers[spectator->view];
    tracker_publish(tracker, game_scene(audience->game, spectator->view));
    const SubscriptionStats *stats = subscription_stats(spectator->subscription);
    uint64_t deferred = stats->deferred_blocks;
    Dispatch dispatch = {now_ms(audience), SNAPSHOT_MAX_BYTES, .send = post_snapshot,
                         .receiver = spectator};
    if (!subscription_send(spectator->subscription, tracker, &dispatch))
        report(spectator, (Failure){FAILURE_POOL, tracker_tick(tracker)}, "ran out of memory",
               findings);
    spectator->is_whole = stats->deferred_blocks == deferred;
}

static void receive(TestSpectators *audience, Envelope envelope, const uint8_t *bytes,
                    Findings *findings)
{
    Reader *reader = &audience->reader;
    Spectator *spectator = envelope.spectator;
    if (reader_open(reader, bytes, envelope.size) && envelope.is_ack) {
        Ack ack = ack_decode(reader);
        subscription_ack(spectator->subscription, &ack, now_ms(audience));
    } else if (reader_is_good(reader)) {
        SnapshotHeader header = snapshot_header_decode(reader);
        if (reader_is_good(reader) && mirror_wants(&spectator->mirror, header))
            mirror_apply(&spectator->mirror, reader, header);
    }
    if (!reader_is_good(reader))
        report(spectator, (Failure){FAILURE_DIVERGED, match_frame(audience->game->match)->tick},
               "cannot decode a packet", findings);
}

static void deliver(TestSpectators *audience, Findings *findings)
{
    Writer *mail = &audience->mail[audience->beat % (MAX_DELAY_BEATS + 1)];
    Envelope envelope;
    for (size_t at = 0; at < mail->size && !mail->failed; at += sizeof envelope + envelope.size) {
        memcpy(&envelope, mail->bytes + at, sizeof envelope);
        receive(audience, envelope, mail->bytes + at + sizeof envelope, findings);
    }
    writer_clear(mail);
}

static void compare(TestSpectators *audience, Spectator *spectator, Findings *findings)
{
    Failure failure;
    audience->viewing.comparisons++;
    if (comparison_finds_fault(&spectator->mirror.scene, spectator->view,
                               match_frame(audience->game->match), &failure))
        report(spectator, failure, failure.detail, findings);
}

static void run_beat(TestSpectators *audience, bool must_agree, Findings *findings)
{
    Spectator *end = audience->spectators + audience->count;
    for (Spectator *spectator = audience->spectators; spectator < end; spectator++) {
        if (audience->beat % spectator->every_beats == 0)
            send_snapshot(audience, spectator, findings);
        if (audience->beat % ACK_EVERY_BEATS != 0)
            continue;
        writer_clear(&audience->message);
        ack_encode(&audience->message, &spectator->mirror.applied);
        post(audience, (Envelope){spectator, true, audience->message.size},
             audience->message.bytes);
    }
    deliver(audience, findings);
    for (Spectator *spectator = audience->spectators; spectator < end && must_agree; spectator++)
        if (audience->beat % spectator->every_beats == 0 && spectator->is_whole &&
            !spectator->failed)
            compare(audience, spectator, findings);
}

void test_spectators_watch(TestSpectators *audience, Findings *findings)
{
    uint32_t into_round = audience->beat++ % ROUND_BEATS + 1;
    audience->calm = audience->loss == 0.0f || into_round > ROUND_BEATS - CALM_BEATS;
    run_beat(audience, audience->loss == 0.0f || into_round == ROUND_BEATS, findings);
}

Viewing test_spectators_finish(TestSpectators *audience, Findings *findings)
{
    uint32_t last_beat = (audience->beat / TICKS_PER_SECOND + 1) * TICKS_PER_SECOND + CALM_BEATS;
    audience->calm = true;
    while (audience->beat++ < last_beat)
        run_beat(audience, audience->beat == last_beat, findings);
    return audience->viewing;
}
