#include "units.h"

#include "symbols.h"

#include <math.h>

/* Hulls, barrels and what people hold appear once a cell is this narrow. */
#define DETAIL_COLUMN_M 0.8f

/* From farther out than this, the remains of a big battle would hide the living. */
#define REMAINS_COLUMN_M 8.0f

/* Barrels and wings reach this many radii from the centre. */
#define REACH_RADII 2.0f
#define LEAST_REACH_M 16.0f

#define ROTOR_DEGREES_PER_TICK 15.0

/* The radii in a recording from before there were types. */
typedef struct Sizes {
    float tank_m, aircraft_m, shell_blast_m, missile_blast_m;
} Sizes;

/* How one entity is drawn. */
typedef struct Look {
    Glyph glyph;
    float radius_m; /* of its body, wreck, blast or smoke */
    bool hovers;
    bool is_thrown; /* or holds something to throw */
    bool is_smoke;
} Look;

/* There a missile does not say who fired it, so each gets the smaller burst, a launcher's. */
static Sizes read_sizes(const SalientScene *scene)
{
    return (Sizes){.tank_m = (float)salient_scene_rule(scene, "tank.radius_m", 1.35),
                   .aircraft_m = (float)salient_scene_rule(scene, "aircraft.radius_m", 2),
                   .shell_blast_m = (float)salient_scene_rule(scene, "tank.cannon.splash_m", 3.5),
                   .missile_blast_m =
                       (float)salient_scene_rule(scene, "soldier.launcher.splash_m", 2)};
}

static bool is_projectile(const SalientEntity *unit)
{
    return unit->kind == SALIENT_SHELL || unit->kind == SALIENT_MISSILE;
}

static float radius_without_rows(const SalientEntity *unit, const Sizes *sizes)
{
    if (is_projectile(unit))
        return unit->kind == SALIENT_SHELL ? sizes->shell_blast_m : sizes->missile_blast_m;
    return unit->kind == SALIENT_AIRCRAFT && unit->state != SALIENT_DEAD ? sizes->aircraft_m
                                                                         : sizes->tank_m;
}

static Look look_of(const SalientScene *scene, const TypeGlyphs *glyphs, const Sizes *sizes,
                    const SalientEntity *unit)
{
    const SalientType *type = salient_scene_type(scene, unit->type);
    const SalientWeaponType *weapon = salient_scene_weapon(scene, unit->weapon);
    Look look = {type_glyph(glyphs, unit->type, unit->kind, unit->camp, unit->heading),
                 type ? type->radius_m : radius_without_rows(unit, sizes),
                 .hovers = type && type->hovers,
                 .is_thrown = weapon && weapon->delivery == SALIENT_DELIVERY_THROWN};
    if (unit->kind == SALIENT_CRATE)
        look.radius_m = salient_scene_match(scene)->cell_size / 2;
    if (weapon && is_projectile(unit)) {
        look.is_smoke = unit->state == SALIENT_HOLD && weapon->smoke_m > 0;
        look.radius_m = look.is_smoke ? weapon->smoke_m : weapon->splash_m;
        look.glyph = look.is_thrown ? symbol_glyph(SYMBOL_THROWN) : look.glyph;
    }
    return look;
}

static bool is_close_up(const Plot *plot)
{
    return plot->camera->column_m <= DETAIL_COLUMN_M;
}

static SalientPosition position_of(const SalientEntity *unit)
{
    return (SalientPosition){unit->x, unit->y};
}

/* Marks the cell next to the unit, on the side that it faces. */
static void draw_held_item(const Plot *plot, const SalientEntity *person, const Look *look)
{
    float facing = 45 * roundf(person->heading / 45);
    SalientPosition step = position_ahead((SalientPosition){0}, facing, 1);
    float column_m = plot->camera->column_m;
    SalientPosition hand = {person->x + roundf(step.x) * column_m,
                            person->y + roundf(step.y) * 2 * column_m};
    Mark mark = {line_glyph(facing), {camp_colours(person->camp).dim}, LAYER_GEAR};
    if (person->item == SALIENT_MEDKIT)
        mark = (Mark){symbol_glyph(SYMBOL_MEDKIT), {COLOUR_HEALTH, .bold = true}, LAYER_GEAR};
    if (person->item == SALIENT_LAUNCHER)
        mark = (Mark){symbol_glyph(SYMBOL_LAUNCHER), {COLOUR_FIRE, .bold = true}, LAYER_GEAR};
    if (look->is_thrown)
        mark.glyph = symbol_glyph(SYMBOL_THROWN);
    if (person->item != SALIENT_NO_ITEM)
        plot_mark(plot, hand, mark);
}

static void draw_person(const Plot *plot, const SalientEntity *person, const Look *look)
{
    Mark mark = {look->glyph, {camp_colours(person->camp).bright}, LAYER_PERSON};
    const Cell *cell = plot_cell(plot, position_of(person));
    bool shares_with_enemy =
        cell && cell->layer == LAYER_PERSON && cell->style.foreground != mark.style.foreground;
    if (shares_with_enemy)
        mark = (Mark){symbol_glyph(SYMBOL_MELEE), {COLOUR_GOLD}, LAYER_PERSON};
    plot_mark(plot, position_of(person), mark);
    if (is_close_up(plot))
        draw_held_item(plot, person, look);
}

static void draw_tank(const Plot *plot, const SalientEntity *tank, const Look *look)
{
    CampColours colours = camp_colours(tank->camp);
    SalientPosition centre = position_of(tank);
    if (is_close_up(plot)) {
        Glyph hull = plot->canvas->capabilities.colour ? (Glyph){" ", " "} : look->glyph;
        plot_disc(plot, centre, look->radius_m,
                  (Mark){hull, {.background = colours.dim}, LAYER_GEAR});
        plot_line(plot, centre, position_ahead(centre, tank->turret, 2 * look->radius_m),
                  (Mark){line_glyph(tank->turret), {COLOUR_WHITE, .bold = true}, LAYER_GEAR});
    }
    Colour background = tank->state == SALIENT_PARKED ? colours.dim : colours.bright;
    plot_mark(plot, centre, (Mark){look->glyph, {COLOUR_VOID, background, true}, LAYER_VEHICLE});
}

static void draw_rotor(const Plot *plot, const SalientEntity *aircraft, float radius_m, float spin,
                       Mark mark)
{
    SalientPosition centre = position_of(aircraft);
    mark.glyph = line_glyph(aircraft->heading);
    plot_line(plot, centre, position_ahead(centre, aircraft->heading, -2 * radius_m), mark);
    mark.style = (Style){COLOUR_TEXT};
    for (int blade = 0; blade < 2; blade++) {
        float angle = spin + 90.0f * (float)blade;
        mark.glyph = line_glyph(angle);
        plot_line(plot, position_ahead(centre, angle, -radius_m),
                  position_ahead(centre, angle, radius_m), mark);
    }
}

static void draw_aircraft(const Plot *plot, const SalientEntity *aircraft, const Look *look,
                          double tick)
{
    CampColours colours = camp_colours(aircraft->camp);
    SalientPosition centre = position_of(aircraft);
    bool flying = aircraft->altitude > 0;
    Style style = {flying ? colours.bright : colours.dim, .bold = true};
    Layer layer = flying ? LAYER_AIR : LAYER_VEHICLE;
    if (is_close_up(plot) && look->hovers) {
        float spin = flying ? 45 * roundf((float)fmod(tick * ROTOR_DEGREES_PER_TICK, 90) / 45) : 45;
        draw_rotor(plot, aircraft, look->radius_m, spin, (Mark){.style = style, .layer = layer});
    }
    for (int side = -1; side <= 1 && is_close_up(plot) && !look->hovers; side += 2) {
        float sweep = aircraft->heading + 135.0f * (float)side;
        plot_line(plot, centre, position_ahead(centre, sweep, 1.5f * look->radius_m),
                  (Mark){line_glyph(sweep), style, layer});
    }
    style.background = colours.dark;
    plot_mark(plot, centre, (Mark){look->glyph, style, layer});
}

static void draw_living(const Plot *plot, const SalientEntity *unit, const Look *look, double tick)
{
    switch (unit->kind) {
    case SALIENT_TANK:
        draw_tank(plot, unit, look);
        break;
    case SALIENT_AIRCRAFT:
        draw_aircraft(plot, unit, look, tick);
        break;
    case SALIENT_MISSILE:
    case SALIENT_SHELL:
        if (look->is_smoke)
            plot_disc(plot, position_of(unit), look->radius_m,
                      (Mark){symbol_glyph(SYMBOL_SMOKE), {COLOUR_SMOKE}, LAYER_SMOKE});
        else
            plot_mark(plot, position_of(unit),
                      (Mark){look->glyph, {COLOUR_GOLD, .bold = true}, LAYER_AIR});
        break;
    case SALIENT_CRATE:
        if (plot->camera->column_m <= REMAINS_COLUMN_M)
            plot_disc(plot, position_of(unit), look->radius_m,
                      (Mark){look->glyph, {COLOUR_CRATE}, LAYER_CRATE});
        break;
    default:
        draw_person(plot, unit, look);
    }
}

static void draw_blast(const Plot *plot, SalientPosition centre, float radius_m)
{
    Glyph glyph = symbol_glyph(SYMBOL_BLAST);
    plot_disc(plot, centre, radius_m, (Mark){glyph, {COLOUR_FIRE, .bold = true}, LAYER_TRACER});
    plot_disc(plot, centre, radius_m / 2,
              (Mark){glyph, {COLOUR_TRACER, COLOUR_FIRE, true}, LAYER_BLAST});
}

static void draw_dead(const Plot *plot, const SalientEntity *unit, const Look *look)
{
    SalientPosition at = position_of(unit);
    Style style = {camp_colours(unit->camp).dim};
    if (is_projectile(unit))
        draw_blast(plot, at, look->radius_m);
    else if (plot->camera->column_m > REMAINS_COLUMN_M)
        return;
    else if (unit->kind == SALIENT_TANK || unit->kind == SALIENT_AIRCRAFT)
        plot_disc(plot, at, look->radius_m, (Mark){symbol_glyph(SYMBOL_WRECK), style, LAYER_CRATE});
    else if (unit->kind == SALIENT_CRATE)
        plot_mark(plot, at, (Mark){symbol_glyph(SYMBOL_RUBBLE), {COLOUR_CRATE}, LAYER_REMAINS});
    else
        plot_mark(plot, at, (Mark){symbol_glyph(SYMBOL_CORPSE), style, LAYER_REMAINS});
}

void units_draw(const Plot *plot, const SalientClient *client, const TypeGlyphs *glyphs,
                uint32_t chosen)
{
    const SalientScene *scene = salient_client_scene(client);
    double tick = salient_client_display_tick(client);
    Sizes sizes = read_sizes(scene);
    SalientEntity unit;
    for (int cursor = 0; salient_scene_next_entity(scene, tick, &cursor, &unit);) {
        Look look = look_of(scene, glyphs, &sizes, &unit);
        float reach_m = fmaxf(REACH_RADII * look.radius_m, LEAST_REACH_M);
        if (unit.state == SALIENT_RIDE || !camera_sees(plot->camera, unit.x, unit.y, reach_m))
            continue;
        if (unit.state == SALIENT_DEAD) {
            draw_dead(plot, &unit, &look);
            continue;
        }
        draw_living(plot, &unit, &look, tick);
        Style highlight = {camp_colours(unit.camp).dark, COLOUR_WHITE, true};
        if (unit.id == chosen)
            plot_mark(plot, position_of(&unit), (Mark){look.glyph, highlight, LAYER_CHOSEN});
    }
}

void units_draw_names(const Plot *plot, const SalientClient *client)
{
    if (!salient_client_member(client, 0))
        return;
    const SalientScene *scene = salient_client_scene(client);
    double tick = salient_client_display_tick(client);
    SalientEntity unit;
    for (int cursor = 0; salient_scene_next_entity(scene, tick, &cursor, &unit);) {
        const char *name = player_name(client, unit.player);
        if (name && unit.state != SALIENT_DEAD && unit.state != SALIENT_RIDE)
            plot_label(plot, position_of(&unit), camp_colours(unit.camp).bright, name);
    }
}

const char *player_name(const SalientClient *client, int player)
{
    for (int i = 0; player != 0 && salient_client_member(client, i); i++)
        if (salient_client_member(client, i)->player == player)
            return salient_client_member(client, i)->name;
    return NULL;
}
