#include "town.h"

#include "blocks.h"

#define BLOCK_CELLS 32
#define MAX_STREETS (2048 / BLOCK_CELLS + 3)
#define MAX_SQUARES 12
#define SQUARE_HALF 15
#define CANAL_HALF 3
#define QUAY_WIDTH 6
#define BASE_INSET 16
#define GAP 2

typedef struct Street {
    int centre, half_width;
} Street;

typedef struct Site {
    const char *name, *twin_name;
    int x, y;
    Camp owner;
} Site;

/* An even number of blocks, so that a street runs through the middle. Returns how many. */
static int lay_streets(Random *random, int size, Street *streets)
{
    int blocks = 2 * int_max((size + BLOCK_CELLS) / (2 * BLOCK_CELLS), 2);
    for (int i = 0; i <= blocks / 2; i++) {
        int jitter = i == 0 || i == blocks / 2 ? 0 : random_between(random, -4, 4);
        streets[i] = (Street){i * size / blocks + jitter, i % 2 == 0 ? 4 : 3};
        streets[blocks - i] = (Street){size - streets[i].centre, streets[i].half_width};
    }
    return blocks;
}

static Vec2 in_metres(const MatchDef *def, int x, int y)
{
    return vec2_scale((Vec2){(float)x, (float)y}, def->terrain.cell_m);
}

static bool add_point(MatchDef *def, const char *name, int x, int y, Camp owner)
{
    PointDef point = {.position = in_metres(def, x, y), .owner = owner};
    snprintf(point.name, sizeof point.name, "%s", name);
    return match_def_add_point(def, point);
}

/* An odd count of points has the market in the middle. The other points come in pairs. */
static bool place_points(MatchDef *def, int count, const Site *sites, Plot *squares,
                         int *square_count)
{
    int size = def->terrain.width;
    bool stored = count % 2 == 0 || add_point(def, "Market", size / 2, size / 2, CAMP_NONE);
    squares[(*square_count)++] = plot_around(size / 2, size / 2, SQUARE_HALF + 3, SQUARE_HALF);
    for (const Site *site = sites; site < sites + count / 2 && stored; site++) {
        stored = add_point(def, site->name, site->x, site->y, site->owner) &&
                 add_point(def, site->twin_name, size - site->x, size - site->y,
                           site->owner == CAMP_RED ? CAMP_BLUE : CAMP_NONE);
        squares[(*square_count)++] = plot_around(site->x, site->y, SQUARE_HALF, SQUARE_HALF);
        squares[(*square_count)++] =
            plot_around(size - site->x, size - site->y, SQUARE_HALF, SQUARE_HALF);
    }
    return stored;
}

static void dig_canal(Builder *builder, const Street *rows, int blocks)
{
    int middle = builder->terrain->width / 2;
    for (int row = 0; row < blocks / 2; row++) {
        Plot reach = {middle - CANAL_HALF, row == 0 ? 0 : rows[row].centre + rows[row].half_width,
                      middle + CANAL_HALF, rows[row + 1].centre - rows[row + 1].half_width};
        for (const Plot *square = builder->squares;
             square < builder->squares + builder->square_count; square++) {
            int centre = (square->top + square->bottom) / 2;
            if (square->left > middle || square->right < middle)
                continue;
            reach.top = centre == rows[row].centre ? square->bottom - 4 : reach.top;
            reach.bottom = centre == rows[row + 1].centre ? square->top + 4 : reach.bottom;
        }
        plot_fill(builder->terrain, reach, GROUND_WATER);
    }
}

/* Some blocks are built across a lesser street, which breaks up the long lines of sight. */
static void build_north_half(Builder *builder, const Street *columns, const Street *rows,
                             int blocks)
{
    for (int row = 0; row < blocks / 2; row++) {
        for (int column = 0; column < blocks; column++) {
            int first = column;
            if (column % 2 == 0 && column + 1 != blocks / 2 &&
                random_chance(&builder->random, 0.3f))
                column++;
            town_build_block(builder,
                             (Plot){columns[first].centre + columns[first].half_width,
                                    rows[row].centre + rows[row].half_width,
                                    columns[column + 1].centre - columns[column + 1].half_width,
                                    rows[row + 1].centre - rows[row + 1].half_width});
        }
    }
    dig_canal(builder, rows, blocks);
}

static void furnish_square(Builder *builder, Plot square, int last_row)
{
    Plot middle =
        plot_around((square.left + square.right) / 2, (square.top + square.bottom) / 2, 4, 4);
    square.bottom = int_min(square.bottom, last_row);
    if (square.top < square.bottom)
        town_scatter_cover(builder, square, middle, (square.bottom - square.top) * 2);
}

bool town_generate(const Scenario *scenario, uint64_t seed, MatchDef *def)
{
    int size = scenario->town.size / 2 * 2;
    if (!terrain_init(&def->terrain, size, size, scenario->cell_m))
        return false;
    Plot squares[MAX_SQUARES];
    Builder builder = {&def->terrain, random_from_seed(seed), squares, 0, GAP};
    Street columns[MAX_STREETS] = {0};
    Street rows[MAX_STREETS] = {0};
    int blocks = lay_streets(&builder.random, size, columns);
    lay_streets(&builder.random, size, rows);
    columns[blocks / 2].half_width = CANAL_HALF + QUAY_WIDTH;

    int quarter = blocks / 4;
    const Site sites[] = {
        {"Mill", "Foundry", columns[quarter].centre, rows[blocks / 2 - (blocks >= 8)].centre,
         CAMP_RED},
        {"North Bridge", "South Bridge", size / 2, rows[int_max(quarter - 1, 1)].centre, CAMP_NONE},
        {"Chapel", "Station", columns[quarter].centre, rows[1].centre, CAMP_NONE},
        {"School", "Depot", columns[blocks - quarter].centre, rows[1].centre, CAMP_NONE},
    };
    if (!place_points(def, scenario->placement.points, sites, squares, &builder.square_count) ||
        !match_def_add_base(def, (BaseDef){CAMP_RED, in_metres(def, BASE_INSET, size / 2)}) ||
        !match_def_add_base(def, (BaseDef){CAMP_BLUE, in_metres(def, size - BASE_INSET, size / 2)}))
        return false;
    int furnished = builder.square_count;
    squares[builder.square_count++] = plot_around(BASE_INSET, size / 2, BASE_INSET, BASE_INSET + 2);
    squares[builder.square_count++] =
        plot_around(size - BASE_INSET, size / 2, BASE_INSET, BASE_INSET + 2);

    build_north_half(&builder, columns, rows, blocks);
    for (int i = 0; i < furnished; i++)
        furnish_square(&builder, squares[i], size / 2 - 5);
    int cell_count = terrain_cell_count(&def->terrain);
    for (int cell = 0; cell < cell_count / 2; cell++)
        def->terrain.cells[cell_count - 1 - cell] = def->terrain.cells[cell];
    return true;
}
