#include "chart.h"

#include "prose.h"

#include <math.h>

#define WIDTH 440
#define HEIGHT 220
#define LEFT 56
#define RIGHT (WIDTH - 22)
#define TOP 10
#define BOTTOM (HEIGHT - 24)
#define MOST_TICKS 6

void html_text(FILE *file, const char *text)
{
    Sentence clean = sentence("%s", text);
    for (const char *letter = clean.text; *letter; letter++) {
        bool is_special =
            *letter == '<' || *letter == '>' || *letter == '&' || *letter == '"' || *letter == '\'';
        fprintf(file, is_special ? "&#%d;" : "%c", *letter);
    }
}

static double share_along(Axis axis, double value)
{
    return fmin(fmax((value - axis.low) / (axis.high - axis.low), 0.0), 1.0);
}

static double x_of(const Chart *chart, double value)
{
    return LEFT + share_along(chart->x, value) * (RIGHT - LEFT);
}

static double y_of(const Chart *chart, double value)
{
    return BOTTOM - share_along(chart->y, value) * (BOTTOM - TOP);
}

/* 1, 2 or 5 times a power of ten. */
static double round_step(double least)
{
    double power = pow(10.0, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static double step_of(Axis axis)
{
    double least = (axis.high - axis.low) / MOST_TICKS;
    double minute = 60.0 * TICKS_A_SECOND;
    if (axis.kind == AXIS_CLOCK && least > minute / 3)
        return least > minute / 2 ? minute * round_step(fmax(least / minute, 1.0)) : minute / 2;
    if (axis.kind == AXIS_CLOCK)
        return TICKS_A_SECOND * round_step(fmax(least / TICKS_A_SECOND, 1.0));
    if (axis.kind == AXIS_TIME_BINS)
        return TIME_BINS_PER_DOUBLING * ceil(least / TIME_BINS_PER_DOUBLING);
    return round_step(axis.kind == AXIS_COUNT ? fmax(least, 1.0) : least);
}

static Sentence label_of(Axis axis, double value)
{
    switch (axis.kind) {
    case AXIS_CLOCK:
        return say_clock(value);
    case AXIS_MEGABYTES:
        return sentence("%g MB", value);
    case AXIS_PERCENT:
        return sentence("%g%%", value);
    case AXIS_TIME_BINS:
        value = time_bin_ms((int)value);
        return value < 1 ? sentence("%.0f µs", value * 1000) : sentence("%.0f ms", value);
    case AXIS_COUNT:
        break;
    }
    return sentence("%.0f", value);
}

static void draw_axis(const Chart *chart, Axis axis, bool is_x)
{
    double step = step_of(axis);
    for (int i = 0; i <= 2 * MOST_TICKS; i++) {
        double value = (ceil(axis.low / step) + i) * step;
        if (value > axis.high + step * 1e-6)
            return;
        if (is_x)
            fprintf(chart->file, "<text class=x x=%.1f y=%d>%s</text>", x_of(chart, value),
                    HEIGHT - 7, label_of(axis, value).text);
        else
            fprintf(chart->file,
                    "<path class=grid d='M%d %.1fH%d'/><text class=y x=%d y=%.1f>%s</text>", LEFT,
                    y_of(chart, value), RIGHT, LEFT - 6, y_of(chart, value) + 4,
                    label_of(axis, value).text);
    }
}

/* The numbers come from a file, and could be anything. */
static Axis tame(Axis axis)
{
    axis.low = fmin(fmax(axis.low, 0.0), 1e12);
    axis.high = fmin(fmax(axis.high, axis.low + 1.0), 2e12);
    return axis;
}

Chart chart_begin(FILE *file, const char *title, Axis x, Axis y)
{
    Chart chart = {file, tame(x), tame(y)};
    chart.y.high = ceil(chart.y.high / step_of(chart.y)) * step_of(chart.y);
    fprintf(file, "<figure><h3>%s</h3><svg role=img aria-label='%s' viewBox='0 0 %d %d'>", title,
            title, WIDTH, HEIGHT);
    draw_axis(&chart, chart.x, true);
    draw_axis(&chart, chart.y, false);
    return chart;
}

void chart_end(const Chart *chart, const char *caption)
{
    fputs("</svg><figcaption>", chart->file);
    html_text(chart->file, caption);
    fputs("</figcaption></figure>\n", chart->file);
}

void chart_bar(const Chart *chart, const char *class_name, double left, double right, double bottom,
               double top)
{
    /* A rare case is the one worth seeing, so no bar is too low for that. */
    double height = fmax(y_of(chart, bottom) - y_of(chart, top), 1.0);
    if (top > bottom)
        fprintf(chart->file, "<rect class='%s' x='%.1f' y='%.1f' width='%.1f' height='%.1f'/>",
                class_name, x_of(chart, left), y_of(chart, bottom) - height,
                fmax(x_of(chart, right) - x_of(chart, left) - 1.0, 1.0), height);
}

void chart_line_begin(const Chart *chart, const char *class_name)
{
    fprintf(chart->file, "<polyline class='%s' points='", class_name);
}

void chart_line_to(const Chart *chart, double x, double y)
{
    fprintf(chart->file, "%.1f,%.1f ", x_of(chart, x), y_of(chart, y));
}

void chart_line_end(const Chart *chart)
{
    fputs("'/>", chart->file);
}
