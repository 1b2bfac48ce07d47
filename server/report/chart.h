/* Small SVG charts with two labelled axes, coloured by the page's classes. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef enum AxisKind {
    AXIS_COUNT,
    AXIS_CLOCK, /* of ticks */
    AXIS_MEGABYTES,
    AXIS_PERCENT,
    AXIS_TIME_BINS, /* of tick times, which are logarithmic */
} AxisKind;

typedef struct Axis {
    AxisKind kind;
    double low, high;
} Axis;

typedef struct Chart {
    FILE *file;
    Axis x, y;
} Chart;

/* Writes text that may come from a user. */
void html_text(FILE *file, const char *text);

/* The y axis is stretched to a round number. */
Chart chart_begin(FILE *file, const char *title, Axis x, Axis y);
void chart_end(const Chart *chart, const char *caption);

void chart_bar(const Chart *chart, const char *class_name, double left, double right, double bottom,
               double top);
void chart_line_begin(const Chart *chart, const char *class_name);
void chart_line_to(const Chart *chart, double x, double y);
void chart_line_end(const Chart *chart);
