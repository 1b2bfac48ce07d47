#include "camera.h"

#include <math.h>

#define CLOSEST_COLUMN_M 0.125f

static float column_m_to_show(const Camera *camera, SalientArea area)
{
    float across = area.width / (float)camera->viewport.width;
    float down = area.height / (2.0f * (float)camera->viewport.height);
    return fmaxf(fmaxf(across, down), CLOSEST_COLUMN_M);
}

static float keep_on_map(float centre, float shown_m, float map_m)
{
    if (shown_m >= map_m)
        return map_m / 2;
    return fminf(fmaxf(centre, shown_m / 2), map_m - shown_m / 2);
}

static void settle(Camera *camera)
{
    float farthest_m = column_m_to_show(camera, camera->map);
    camera->fitted |= camera->column_m > 0.99f * farthest_m;
    camera->column_m = camera->fitted ? farthest_m : fmaxf(camera->column_m, CLOSEST_COLUMN_M);
    SalientArea shown = camera_area(camera);
    camera->centre.x = keep_on_map(camera->centre.x, shown.width, camera->map.width);
    camera->centre.y = keep_on_map(camera->centre.y, shown.height, camera->map.height);
}

void camera_set_viewport(Camera *camera, Rect viewport)
{
    camera->viewport = viewport;
    settle(camera);
}

void camera_fit(Camera *camera)
{
    camera->fitted = true;
    settle(camera);
}

void camera_frame(Camera *camera, SalientArea area)
{
    camera->fitted = false;
    camera->column_m = column_m_to_show(camera, area);
    camera_look_at(camera, area.x + area.width / 2, area.y + area.height / 2);
}

void camera_look_at(Camera *camera, float x, float y)
{
    camera->centre = (SalientPosition){x, y};
    settle(camera);
}

void camera_pan(Camera *camera, float right, float down)
{
    SalientArea shown = camera_area(camera);
    camera_look_at(camera, camera->centre.x + right * shown.width,
                   camera->centre.y + down * shown.height);
}

void camera_zoom(Camera *camera, float factor)
{
    camera->fitted = false;
    camera->column_m /= factor;
    settle(camera);
}

/* The corner moves by whole cells, or walls would shimmer as the camera follows a unit. */
SalientArea camera_area(const Camera *camera)
{
    float column_m = camera->column_m;
    float row_m = 2 * column_m;
    float width = column_m * (float)camera->viewport.width;
    float height = row_m * (float)camera->viewport.height;
    return (SalientArea){ceilf((camera->centre.x - width / 2) / column_m - 0.01f) * column_m,
                         ceilf((camera->centre.y - height / 2) / row_m - 0.01f) * row_m, width,
                         height};
}

bool camera_sees(const Camera *camera, float x, float y, float margin_m)
{
    SalientArea shown = camera_area(camera);
    return x >= shown.x - margin_m && x <= shown.x + shown.width + margin_m &&
           y >= shown.y - margin_m && y <= shown.y + shown.height + margin_m;
}

Spot camera_project(const Camera *camera, float x, float y)
{
    SalientArea shown = camera_area(camera);
    return (Spot){(float)camera->viewport.x + (x - shown.x) / camera->column_m,
                  (float)camera->viewport.y + (y - shown.y) / (2 * camera->column_m)};
}
