#include "gallery.h"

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
    Gallery *gallery;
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

struct Gallery {
    Game *game;
    float loss;
    bool calm;
    uint32_t beat; /* the tick, until the match ends and this goes on */
    Random random;
    Ledger *ledgers[VIEW_COUNT];
    Writer mail[MAX_DELAY_BEATS + 1]; /* by the beat that it is due */
    Writer message;
    Reader reader;
    Viewing viewing;
    int count;
    Spectator spectators[];
};

static bool seat(Gallery *gallery, int number)
{
    static const SalientCamp VIEWS[VIEW_COUNT] = {SALIENT_NO_CAMP, SALIENT_RED, SALIENT_BLUE};
    static const int RATES[] = {15, 30, 5};
    SalientView view = {.snapshots_per_second = RATES[number / VIEW_COUNT % 3]};
    Spectator *spectator = &gallery->spectators[number];
    *spectator = (Spectator){gallery,
                             number + 1,
                             VIEWS[number % VIEW_COUNT],
                             (uint32_t)(TICKS_PER_SECOND / view.snapshots_per_second),
                             subscription_create(0),
                             {field_layout_of_this_version()}};
    if (!spectator->subscription)
        return false;
    subscription_set_view(spectator->subscription, &view);
    return subscription_start_match(spectator->subscription, &gallery->game->projection.stage) &&
           mirror_start_match(&spectator->mirror, &gallery->reader);
}

Gallery *gallery_create(Game *game, int count, float loss)
{
    Gallery *gallery = calloc(1, sizeof *gallery + (size_t)count * sizeof(Spectator));
    if (!gallery)
        return NULL;
    *gallery = (Gallery){game, loss, .random = random_from_seed(~game->seed), .count = count};
    stage_encode(&gallery->message, &game->projection.stage);
    bool ready = !gallery->message.failed &&
                 reader_open(&gallery->reader, gallery->message.bytes, gallery->message.size);
    for (int view = 0; view < VIEW_COUNT && ready; view++) {
        gallery->ledgers[view] = ledger_create(&game->projection.stage);
        ready = gallery->ledgers[view] != NULL;
    }
    for (int i = 0; i < count && ready; i++)
        ready = seat(gallery, i);
    if (ready)
        return gallery;
    gallery_destroy(gallery);
    return NULL;
}

void gallery_destroy(Gallery *gallery)
{
    if (!gallery)
        return;
    for (int i = 0; i < gallery->count; i++) {
        subscription_destroy(gallery->spectators[i].subscription);
        mirror_free(&gallery->spectators[i].mirror);
    }
    for (int view = 0; view < VIEW_COUNT; view++)
        ledger_destroy(gallery->ledgers[view]);
    for (int i = 0; i <= MAX_DELAY_BEATS; i++)
        writer_free(&gallery->mail[i]);
    writer_free(&gallery->message);
    reader_free(&gallery->reader);
    free(gallery);
}

static void post(Gallery *gallery, Envelope envelope, const uint8_t *bytes)
{
    float loss = gallery->calm ? 0.0f : gallery->loss;
    int copies = 1 + random_chance(&gallery->random, REPEAT_SHARE * loss);
    for (int copy = 0; copy < copies; copy++) {
        if (random_chance(&gallery->random, loss)) {
            gallery->viewing.lost_packets += !envelope.is_ack && copy == 0;
            continue;
        }
        uint32_t delay =
            gallery->calm ? 0 : (uint32_t)random_between(&gallery->random, 0, MAX_DELAY_BEATS);
        Writer *mail = &gallery->mail[(gallery->beat + delay) % (MAX_DELAY_BEATS + 1)];
        write_raw(mail, &envelope, sizeof envelope);
        write_raw(mail, bytes, envelope.size);
    }
}

static void post_snapshot(void *receiver, const uint8_t *bytes, size_t size)
{
    Spectator *spectator = receiver;
    spectator->gallery->viewing.packets++;
    spectator->gallery->viewing.bytes += size;
    post(spectator->gallery, (Envelope){spectator, false, size}, bytes);
}

static uint64_t now_ms(const Gallery *gallery)
{
    return (uint64_t)gallery->beat * 1000 / TICKS_PER_SECOND;
}

static void report(Spectator *spectator, Failure failure, const char *fault, Findings *findings)
{
    Failure named = failure;
    snprintf(named.detail, sizeof named.detail, "client %d %s", spectator->number, fault);
    if (!spectator->failed)
        findings_add(findings, named);
    spectator->failed = true;
}

static void send_snapshot(Gallery *gallery, Spectator *spectator, Findings *findings)
{
    Ledger *ledger = gallery->ledgers[spectator->view];
    ledger_publish(ledger, game_scene(gallery->game, spectator->view));
    const SubscriptionStats *stats = subscription_stats(spectator->subscription);
    uint64_t deferred = stats->deferred_blocks;
    Dispatch dispatch = {now_ms(gallery), SNAPSHOT_MAX_BYTES, .send = post_snapshot,
                         .receiver = spectator};
    if (!subscription_send(spectator->subscription, ledger, &dispatch))
        report(spectator, (Failure){FAILURE_POOL, ledger_tick(ledger)}, "ran out of memory",
               findings);
    spectator->is_whole = stats->deferred_blocks == deferred;
}

static void receive(Gallery *gallery, Envelope envelope, const uint8_t *bytes, Findings *findings)
{
    Reader *reader = &gallery->reader;
    Spectator *spectator = envelope.spectator;
    if (reader_open(reader, bytes, envelope.size) && envelope.is_ack) {
        Ack ack = ack_decode(reader);
        subscription_ack(spectator->subscription, &ack, now_ms(gallery));
    } else if (reader_is_good(reader)) {
        SnapshotHeader header = snapshot_header_decode(reader);
        if (reader_is_good(reader) && mirror_wants(&spectator->mirror, header))
            mirror_apply(&spectator->mirror, reader, header);
    }
    if (!reader_is_good(reader))
        report(spectator, (Failure){FAILURE_DIVERGED, match_frame(gallery->game->match)->tick},
               "cannot decode a packet", findings);
}

static void deliver(Gallery *gallery, Findings *findings)
{
    Writer *mail = &gallery->mail[gallery->beat % (MAX_DELAY_BEATS + 1)];
    Envelope envelope;
    for (size_t at = 0; at < mail->size && !mail->failed; at += sizeof envelope + envelope.size) {
        memcpy(&envelope, mail->bytes + at, sizeof envelope);
        receive(gallery, envelope, mail->bytes + at + sizeof envelope, findings);
    }
    writer_clear(mail);
}

static void compare(Gallery *gallery, Spectator *spectator, Findings *findings)
{
    Failure failure;
    gallery->viewing.comparisons++;
    if (comparison_finds_fault(&spectator->mirror.scene, spectator->view,
                               match_frame(gallery->game->match), &failure))
        report(spectator, failure, failure.detail, findings);
}

static void run_beat(Gallery *gallery, bool must_agree, Findings *findings)
{
    Spectator *end = gallery->spectators + gallery->count;
    for (Spectator *spectator = gallery->spectators; spectator < end; spectator++) {
        if (gallery->beat % spectator->every_beats == 0)
            send_snapshot(gallery, spectator, findings);
        if (gallery->beat % ACK_EVERY_BEATS != 0)
            continue;
        writer_clear(&gallery->message);
        ack_encode(&gallery->message, &spectator->mirror.applied);
        post(gallery, (Envelope){spectator, true, gallery->message.size}, gallery->message.bytes);
    }
    deliver(gallery, findings);
    for (Spectator *spectator = gallery->spectators; spectator < end && must_agree; spectator++)
        if (gallery->beat % spectator->every_beats == 0 && spectator->is_whole &&
            !spectator->failed)
            compare(gallery, spectator, findings);
}

void gallery_watch(Gallery *gallery, Findings *findings)
{
    uint32_t into_round = gallery->beat++ % ROUND_BEATS + 1;
    gallery->calm = gallery->loss == 0.0f || into_round > ROUND_BEATS - CALM_BEATS;
    run_beat(gallery, gallery->loss == 0.0f || into_round == ROUND_BEATS, findings);
}

Viewing gallery_finish(Gallery *gallery, Findings *findings)
{
    uint32_t last_beat = (gallery->beat / TICKS_PER_SECOND + 1) * TICKS_PER_SECOND + CALM_BEATS;
    gallery->calm = true;
    while (gallery->beat++ < last_beat)
        run_beat(gallery, gallery->beat == last_beat, findings);
    return gallery->viewing;
}
