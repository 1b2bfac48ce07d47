/* Every shape of object as a list of corners. */
#include "drawing.h"

#define MAX_STEPS_PER_ARC 64

/* A guard rests at each corner, so a round route has few. */
#define ROUTE_STEPS_PER_ARC 2

static Vec2 *take_corners(Drawing *drawing, const Object *object, int count)
{
    drawing->corner_count += count;
    if (drawing->corner_count > TILED_MAX_CORNERS)
        loader_refuse(&drawing->loader, object->place,
                      "the objects up to this one have more corners than the limit of %d",
                      TILED_MAX_CORNERS);
    return loader_take(&drawing->loader, (size_t)count * sizeof(Vec2));
}

/* Exact at right angles, so that a wall that has been turned stays on the grid. */
static Vec2 direction_of(float degrees)
{
    static const Vec2 AXES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int quarters = int_round(degrees / 90.0f);
    return (float)quarters * 90.0f == degrees ? AXES[(quarters % 4 + 4) % 4]
                                              : vec2_from_angle(radians_from_degrees(degrees));
}

static Rect box_of(const Drawing *drawing, const Object *object)
{
    Vec2 size = object->size_px;
    if (!object->tile)
        return (Rect){{0}, size};
    /* Old maps do not give the size of a tile that is shown as an object. */
    if (vec2_is_zero(size))
        size = object->tile->size_px;
    if (vec2_is_zero(size))
        size = vec2_scale(drawing->cell_px, (float)drawing->cells_per_tile);
    Vec2 corner = {-object->tile->anchor.x * size.x, -object->tile->anchor.y * size.y};
    return (Rect){corner, vec2_add(corner, size)};
}

/* A rectangle, an ellipse and a capsule differ only in how round their corners are. */
static Vec2 corner_radii(Shape shape, Vec2 size)
{
    float shorter = float_min(fabsf(size.x), fabsf(size.y));
    if (shape == SHAPE_CAPSULE)
        return (Vec2){0.5f * shorter, 0.5f * shorter};
    return shape == SHAPE_ELLIPSE ? vec2_scale(size, 0.5f) : (Vec2){0};
}

static void outline_box(Drawing *drawing, Object *object)
{
    Rect box = box_of(drawing, object);
    Vec2 radii = corner_radii(object->shape, vec2_sub(box.max, box.min));
    float radius_cells =
        float_max(fabsf(radii.x) / drawing->cell_px.x, fabsf(radii.y) / drawing->cell_px.y);
    int steps = object->label.role == ROLE_GUARD
                    ? ROUTE_STEPS_PER_ARC
                    : (int)float_min(2.0f + 4.0f * sqrtf(radius_cells), MAX_STEPS_PER_ARC);
    steps = vec2_is_zero(radii) ? 0 : steps;
    object->corners = take_corners(drawing, object, 4 * (steps + 1));
    object->corner_count = 0;
    for (int arc = 0; arc < 4 && object->corners; arc++) {
        Vec2 centre = {arc == 0 || arc == 3 ? box.min.x + radii.x : box.max.x - radii.x,
                       arc < 2 ? box.min.y + radii.y : box.max.y - radii.y};
        for (int step = 0; step <= steps; step++) {
            Vec2 out =
                direction_of(90.0f * ((float)(arc + 2) + (float)step / (float)int_max(steps, 1)));
            object->corners[object->corner_count++] =
                (Vec2){centre.x + out.x * radii.x, centre.y + out.y * radii.y};
        }
    }
}

/* A template's corners serve many objects, so each gets a copy. */
static void outline_line(Drawing *drawing, Object *object)
{
    const Vec2 *given = object->corners;
    int given_count = object->shape == SHAPE_POINT ? 0 : object->corner_count;
    object->corner_count = int_max(given_count, 1);
    object->corners = take_corners(drawing, object, object->corner_count);
    for (int i = 0; i < given_count && object->corners; i++)
        object->corners[i] = given[i];
}

void drawing_outline_object(Drawing *drawing, Object *object)
{
    if (object->shape == SHAPE_POINT || object->shape >= SHAPE_POLYGON)
        outline_line(drawing, object);
    else
        outline_box(drawing, object);
    if (!object->corners) {
        object->corner_count = 0;
        return;
    }
    Vec2 origin = vec2_add(object->position_px, object->layer->offset_px);
    Vec2 turn = direction_of(object->rotation_deg);
    Rect bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (Vec2 *corner = object->corners; corner < object->corners + object->corner_count;
         corner++) {
        *corner = (Vec2){(origin.x + turn.x * corner->x - turn.y * corner->y) / drawing->cell_px.x,
                         (origin.y + turn.y * corner->x + turn.x * corner->y) / drawing->cell_px.y};
        bounds.min = (Vec2){float_min(bounds.min.x, corner->x), float_min(bounds.min.y, corner->y)};
        bounds.max = (Vec2){float_max(bounds.max.x, corner->x), float_max(bounds.max.y, corner->y)};
    }
    object->bounds = bounds;
}
