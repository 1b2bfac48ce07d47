#include "blocks.h"

#define MIN_LOT 7

static int plot_width(Plot plot)
{
    return plot.right - plot.left;
}
static int plot_height(Plot plot)
{
    return plot.bottom - plot.top;
}

static bool plots_overlap(Plot a, Plot b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

void plot_fill(Terrain *terrain, Plot plot, Ground ground)
{
    for (int y = int_max(plot.top, 0); y < int_min(plot.bottom, terrain->height); y++)
        for (int x = int_max(plot.left, 0); x < int_min(plot.right, terrain->width); x++)
            terrain->cells[y * terrain->width + x] = (uint8_t)ground;
}

static bool plot_is_open(const Terrain *terrain, Plot plot)
{
    for (int y = plot.top; y < plot.bottom; y++)
        for (int x = plot.left; x < plot.right; x++)
            if (terrain_ground(terrain, x, y) != GROUND_OPEN)
                return false;
    return true;
}

void town_scatter_cover(Builder *builder, Plot plot, Plot keep_clear, int tries)
{
    for (int i = 0; i < tries; i++) {
        int x = random_between(&builder->random, plot.left, plot.right - 1);
        int y = random_between(&builder->random, plot.top, plot.bottom - 1);
        bool crates = random_chance(&builder->random, 0.4f);
        int length = random_between(&builder->random, crates ? 1 : 2, crates ? 2 : 4);
        Plot piece = random_chance(&builder->random, 0.5f) ? (Plot){x, y, x + length, y + 1}
                                                           : (Plot){x, y, x + 1, y + length};
        if (!plots_overlap(piece, keep_clear) &&
            plot_is_open(builder->terrain, plot_grown(piece, 4)))
            plot_fill(builder->terrain, piece, crates ? GROUND_CRATE : GROUND_WALL);
    }
}

static void cut_door(Builder *builder, Plot house, int side)
{
    bool across = side % 2 == 0;
    int along = random_between(
        &builder->random, 1, (across ? plot_width(house) : plot_height(house)) - builder->gap - 1);
    int x = across ? house.left + along : side == 1 ? house.right - 1 : house.left;
    int y = !across ? house.top + along : side == 2 ? house.bottom - 1 : house.top;
    plot_fill(builder->terrain,
              (Plot){x, y, x + (across ? builder->gap : 1), y + (across ? 1 : builder->gap)},
              GROUND_OPEN);
}

/* Every house can be walked through, so none is a trap. */
static void build_house(Builder *builder, Plot lot)
{
    plot_fill(builder->terrain, lot, GROUND_WALL);
    if (random_chance(&builder->random, 0.4f))
        return;
    plot_fill(builder->terrain, plot_grown(lot, -1), GROUND_OPEN);
    int first_side = random_below(&builder->random, 4);
    int doors = random_between(&builder->random, 2, 3);
    for (int door = 0; door < doors; door++)
        cut_door(builder, lot, (first_side + (door == 2 ? 1 : 2 * door)) % 4);
}

/* The largest part of the lot that lies outside the square. */
static Plot trim(Plot lot, Plot square)
{
    Plot parts[] = {lot, lot, lot, lot};
    parts[0].right = square.left;
    parts[1].left = square.right;
    parts[2].bottom = square.top;
    parts[3].top = square.bottom;
    Plot best = {0};
    for (int i = 0; i < 4; i++)
        if (int_min(plot_width(parts[i]), plot_height(parts[i])) >
            int_min(plot_width(best), plot_height(best)))
            best = parts[i];
    return best;
}

static void build_lot(Builder *builder, Plot lot)
{
    for (int i = 0; i < builder->square_count; i++)
        if (plots_overlap(lot, builder->squares[i]))
            lot = trim(lot, builder->squares[i]);
    if (int_min(plot_width(lot), plot_height(lot)) >= builder->gap + 3)
        build_house(builder, lot);
}

static void divide(Builder *builder, Plot plot)
{
    bool wide = plot_width(plot) > plot_height(plot);
    int length = wide ? plot_width(plot) : plot_height(plot);
    if (length <= 2 * MIN_LOT + builder->gap + 1) {
        build_lot(builder, plot);
        return;
    }
    int cut = random_between(&builder->random, MIN_LOT, length - MIN_LOT - builder->gap);
    Plot first = plot;
    Plot second = plot;
    *(wide ? &first.right : &first.bottom) = (wide ? plot.left : plot.top) + cut;
    *(wide ? &second.left : &second.top) = (wide ? plot.left : plot.top) + cut + builder->gap;
    divide(builder, first);
    divide(builder, second);
}

static void lay_park(Builder *builder, Plot block)
{
    Plot pond = plot_grown(block, -int_min(plot_width(block), plot_height(block)) / 3);
    plot_fill(builder->terrain,
              (Plot){pond.left - 1, pond.top + 1, pond.right + 1, pond.bottom - 1}, GROUND_WATER);
    plot_fill(builder->terrain,
              (Plot){pond.left + 1, pond.top - 1, pond.right - 1, pond.bottom + 1}, GROUND_WATER);
    plot_fill(builder->terrain, pond, GROUND_WATER);
    town_scatter_cover(builder, plot_grown(block, -1), (Plot){0}, 30);
}

void town_build_block(Builder *builder, Plot block)
{
    bool by_a_square = false;
    for (int i = 0; i < builder->square_count; i++)
        by_a_square |= plots_overlap(block, builder->squares[i]);
    if (!by_a_square && random_chance(&builder->random, 0.15f))
        lay_park(builder, block);
    else
        divide(builder, block);
}
