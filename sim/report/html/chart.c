#include "sim/report/html/chart.h"

#include "sim/report/html/markup.h"
#include "sim/report/html/page.h"

#include <math.h>

enum { WIDTH = 400, HEIGHT = 300, LEFT = 64, RIGHT = 384, TOP = 10, BOTTOM = 256, TICKS = 5 };

/* Round figures that take in all the values, and where they lie in the picture. */
typedef struct {
    double least, step;
    int steps;
    double start, end;
} scale;

static scale scale_for(double least, double most, double start, double end) {
    double span = most > least ? most - least : fmax(most, 1) / 2;
    double power = pow(10, floor(log10(span / TICKS))), rough = span / TICKS / power;
    double step = power * (rough > 5 ? 10 : rough > 2 ? 5 : rough > 1 ? 2 : 1);
    double first = fmax(0, floor((least - span / 50) / step)),
           last = ceil((most + span / 50) / step);
    return (scale){first * step, step, (int)fmin(fmax(last - first, 1), 2 * TICKS), start, end};
}

static double place(scale s, double value) {
    return s.start + (s.end - s.start) * (value - s.least) / (s.step * s.steps);
}

static void write_axes(FILE *out, scale x, scale y, const char *x_label, const char *y_label) {
    for (int i = 0; i <= x.steps; i++) {
        double value = x.least + i * x.step, at = place(x, value);
        fprintf(out, "<line x1=\"%.1f\" x2=\"%.1f\" y1=\"%d\" y2=\"%d\"/>", at, at, TOP, BOTTOM);
        fprintf(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%.7g</text>\n", at,
                BOTTOM + 16, value);
    }
    for (int i = 0; i <= y.steps; i++) {
        double value = y.least + i * y.step, at = place(y, value);
        fprintf(out, "<line x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>", LEFT, RIGHT, at, at);
        fprintf(out, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%.7g</text>\n", LEFT - 6,
                at + 4, value);
    }
    fprintf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">", (LEFT + RIGHT) / 2, HEIGHT - 8);
    aic_write_escaped(out, x_label);
    fprintf(out,
            "</text>\n<text transform=\"translate(12 %d) rotate(-90)\" text-anchor=\"middle\">",
            (TOP + BOTTOM) / 2);
    aic_write_escaped(out, y_label);
    fputs("</text>\n", out);
}

static void write_front(FILE *out, const aic_dot *dots, size_t count, scale x, scale y) {
    double cheapest = INFINITY;
    fputs("<polyline points=\"", out);
    for (const aic_dot *dot = dots; dot < dots + count; dot++) {
        if (dot->x >= cheapest)
            continue;
        if (dot > dots)
            fprintf(out, "%.1f,%.1f ", place(x, cheapest), place(y, dot->y));
        fprintf(out, "%.1f,%.1f ", place(x, dot->x), place(y, dot->y));
        cheapest = dot->x;
    }
    fputs("\"/>\n", out);
}

static void write_dots(FILE *out, const aic_dot *dots, size_t count, scale x, scale y,
                       bool ringed) {
    for (const aic_dot *dot = dots; dot < dots + count; dot++) {
        if (dot->is_ringed != ringed)
            continue;
        fprintf(out, "<circle class=\"s%zu%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%d\">",
                dot->series % AIC_SERIES_COLOURS, ringed ? " ringed" : "", place(x, dot->x),
                place(y, dot->y), ringed ? 4 : 3);
        aic_write_element(out, "title", dot->tip);
        fputs("</circle>\n", out);
    }
}

void aic_write_scatter(FILE *out, const aic_dot *dots, size_t count, const char *x_label,
                       const char *y_label) {
    double least = INFINITY, most = 0;
    for (const aic_dot *dot = dots; dot < dots + count; dot++) {
        least = fmin(least, dot->x);
        most = fmax(most, dot->x);
    }
    scale x = scale_for(least, most, LEFT, RIGHT);
    scale y = scale_for(dots[0].y, dots[count - 1].y, BOTTOM, TOP);
    fprintf(out, "<svg viewBox=\"0 0 %d %d\" role=\"img\">\n", WIDTH, HEIGHT);
    write_axes(out, x, y, x_label, y_label);
    write_front(out, dots, count, x, y);
    write_dots(out, dots, count, x, y, false);
    write_dots(out, dots, count, x, y, true);
    fputs("</svg>\n", out);
}

void aic_write_legend(FILE *out, const char *const *series, size_t count) {
    fputs("<p class=\"legend\">", out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "<b class=\"s%zu\">&#9679;</b> ", i % AIC_SERIES_COLOURS);
        aic_write_element(out, "span", series[i]);
    }
    fputs("</p>\n", out);
}

void aic_write_bar(FILE *out, const char *label, double share, const char *value) {
    fputs("<tr>", out);
    aic_write_element(out, "td", label);
    fprintf(out, "<td><div class=\"s0\" style=\"width: %.1f%%\"></div></td>", 100 * share);
    aic_write_element(out, "td", value);
    fputs("</tr>\n", out);
}
